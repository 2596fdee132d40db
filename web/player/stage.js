// A whole story: watched, presented, embedded, or in the speaker's tab.

/** A story plays on from its first picture, which ends its first beat, unless that would skip more than this. */
const LONGEST_SKIPPED_S = 10;

class Stage {
  /** @type {StoryScreen | null} */
  screen = null;
  /** @type {Outline} */
  outline = { title: "", beats: [], hasBets: false, challenges: [] };
  /** The fields of the link that say which story this is, and its sliders. */
  source = /** @type {Link} */ ({});
  view = "stage";
  /** The laboratory has handed it over, and has it back afterwards. */
  isOnLoan = false;
  isBlank = false;
  isPointing = false;
  /** @type {[number, number] | null} */
  pointer = null;
  controls = new StageControls(this);
  #dot = make("div", { className: "dot", hidden: true });
  /** @type {SpeakerPanel | null} */
  #speakerPanel = null;
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  #wakeLock;
  #openings = 0;
  #lastTold = "";

  constructor() {
    element("stage").onpointermove = ({ clientX, clientY }) => {
      const box = this.screen?.picture.getBoundingClientRect();
      if (!this.isPointing || !box) return;
      this.pointer = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
      this.#showPresence();
    };
    element("stage").oncontextmenu = (event) => {
      if (this.view !== "present") return;
      event.preventDefault();
      this.screen?.move("PreviousBeat");
    };
    new IntersectionObserver((entries) => this.#setInSight(entries[entries.length - 1].isIntersecting)).observe(element("stage"));
    document.addEventListener("visibilitychange", () => this.#setInSight(!document.hidden && element("stage").clientWidth > 0));
  }

  /** @param {boolean} isInSight */
  #setInSight(isInSight) {
    this.screen?.setInSight(isInSight);
    if (this.screen && !isInSight) keepVoice(this.screen.state, false);
    this.#keepAwake();
  }

  #keepAwake() {
    this.#wakeLock?.then((lock) => lock?.release());
    this.#wakeLock = this.view === "present" ? navigator.wakeLock?.request("screen").catch(() => null) : undefined;
  }

  /** @param {string} view */
  setView(view) {
    document.body.dataset.view = this.view = view;
    this.#keepAwake();
    this.screen?.refresh();
  }

  /**
   * @param {Link} link
   * @param {string} view
   */
  async open(link, view) {
    const opening = ++this.#openings;
    this.close();
    this.setView(view);
    // A page has one story of its own, by whatever name a link knows it.
    const name = link.story && !(manifest.story && link.story.endsWith(".ron")) ? link.story : (manifest.story ?? manifest.stories[0]?.name);
    const listed = manifest.stories.find((story) => story.name === name);
    const figure = /** @type {HTMLElement} */ (element("stage").firstElementChild);
    if (name !== manifest.story || link.scene) figure.replaceChildren(make("p", { className: "caption" }, words("loading")));
    const fonts = useLanguage(document.documentElement.lang, true, !!link.scene);
    const loading = link.scene ? fonts.then(() => linkedStory(link.scene ?? "")) : listed && loadStory(listed.asset);
    if (!loading) throw new Error(`${words("no-story")} ${link.story ?? ""}`);
    const [loaded] = await Promise.all([loading, fonts]);
    if (opening !== this.#openings) return;
    this.source = { story: link.scene ? link.story : name, scene: link.scene, sliders: link.sliders };
    const knobs = link.sliders?.split(",").map((knob) => knob.trim()).filter(Boolean).slice(0, 12) ?? [];
    const screen = (this.screen = new StoryScreen(figure, loaded, { knobs, queue: link.queue }));
    element("stage").classList.toggle("chosen", knobs.length > 0);
    this.outline = JSON.parse(screen.viewer.outline());
    this.controls.attach(screen);
    if (view === "speaker") element("stage").append((this.#speakerPanel ??= new SpeakerPanel()).root);
    element("stage").append(this.#dot);
    screen.onChange = (state) => this.#show(screen, state);
    try {
      screen.viewer.follow(JSON.stringify(link));
    } catch (error) {
      notify(error, true);
    }
    screen.refresh();
    if (link.beat || link.at || link.challenge || link.sliders || view === "speaker") return;
    const posterS = screen.state.playhead.at_s;
    const unsolved = this.outline.challenges.findIndex(([key]) => !progress.has(key));
    if (view === "present") screen.move("Start");
    else if (screen.state.challenge) screen.act({ Challenge: Math.max(unsolved, 0) });
    // A browser makes no sound before it is clicked.
    else if (!reducesMotion() && !loaded.voiceLanguage) screen.move({ PlayFrom: posterS > LONGEST_SKIPPED_S ? 0 : posterS });
    else if (loaded.voiceLanguage) screen.move("Start");
  }

  close() {
    if (!this.screen) return;
    keepVoice(this.screen.state, false);
    this.screen.close();
    this.screen = null;
    element("stage").replaceChildren(make("figure", { className: "screen" }));
  }

  /** @returns {Link} */
  link() {
    const own = JSON.parse(this.screen?.viewer.link() ?? "{}");
    const view = this.view === "speaker" ? "present" : this.view;
    return { ...own, ...this.source, view, lang: document.documentElement.lang, theme: isLight() ? "light" : "dark" };
  }

  /** @returns {Standing} */
  standing() {
    const { isBlank, isPointing, pointer } = this;
    return { link: this.link(), playhead: this.screen?.state.playhead ?? {}, isBlank, isPointing, pointer };
  }

  /** @param {Standing} standing */
  async follow({ link, playhead, ...presence }) {
    Object.assign(this, presence);
    document.documentElement.dataset.theme = link.theme ?? "";
    const view = linkInAddress().view === "speaker" ? "speaker" : this.view;
    await useLanguage(link.lang ?? "en");
    if (!this.screen || link.story !== this.source.story) await this.open(link, view);
    this.screen?.refresh();
    this.screen?.viewer.follow(JSON.stringify(link));
    this.screen?.act({ Follow: playhead });
    this.#showPresence();
  }

  /**
   * @param {StoryScreen} screen
   * @param {State} state
   */
  #show(screen, state) {
    this.controls.show(screen, state);
    this.#speakerPanel?.show(screen);
    // A what-if is silent, since the words may be false of it.
    const isHeard = screen.loaded.voiceLanguage === document.documentElement.lang && !state.isForked && !state.isQuiz;
    keepVoice(state, isHeard && this.view !== "speaker");
    const moment = state.isPlaying ? state.beat : state.playhead.at_s;
    const told = JSON.stringify([moment, state.isPlaying, state.knobs, state.isCompared, state.why?.title, this.view, isLight(), document.documentElement.lang]);
    if (told === this.#lastTold) return;
    this.#lastTold = told;
    if (this.view !== "speaker" && !this.isOnLoan) keepAddress(this.link());
    this.#showPresence();
  }

  #showPresence() {
    element("stage").dataset.blank = this.isBlank ? words("blank") : "";
    const box = this.screen?.picture.getBoundingClientRect();
    this.#dot.hidden = !this.isPointing || !this.pointer || this.isBlank;
    if (box && this.pointer) this.#dot.style.cssText = `left:${box.left + this.pointer[0] * box.width}px;top:${box.top + this.pointer[1] * box.height}px`;
    if (isLeading && otherTab) post({ kind: "moved", standing: this.standing() });
  }

  /** @param {boolean} isBlank */
  setBlank(isBlank) {
    this.isBlank = isBlank;
    this.#showPresence();
  }

  togglePointer() {
    this.isPointing = !this.isPointing;
    this.#showPresence();
  }

  present() {
    setFullScreen(true);
    this.setBlank(false);
    if (this.view === "present") return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.setView("present");
    this.screen?.move({ Speed: 1 });
    this.screen?.move({ Beat: this.screen.state.beat });
  }

  leavePresenter() {
    setFullScreen(false);
    otherTab?.close();
    this.isBlank = this.isPointing = false;
    this.#showPresence();
    if (!this.isOnLoan) return this.setView("stage");
    this.isOnLoan = false;
    this.close();
    this.setView("lab");
    element("lab-canvas").focus();
  }

  openLaboratory() {
    if (this.isOnLoan) this.leavePresenter();
    else if (manifest.lab) location.assign(addressOf({ ...this.link(), view: "lab", sliders: null }));
    else notify(words("no-lab"));
  }

  async switchLanguage() {
    const all = Object.keys(manifest.words);
    try {
      await useLanguage(all[(all.indexOf(document.documentElement.lang) + 1) % all.length], true, !!this.source.scene);
    } catch (error) {
      return notify(error);
    }
    this.screen?.refresh();
    this.outline = JSON.parse(this.screen?.viewer.outline() ?? "null") ?? this.outline;
  }

  toggleQuiz() {
    const wasQuiz = this.screen?.state.isQuiz;
    this.screen?.act("Quiz");
    if (!wasQuiz && !this.screen?.state.isQuiz) notify(words("no-quiz"));
  }

  hasChallenges() {
    return this.outline.challenges.length > 0 || manifest.stories.some(({ name }) => name === "challenges");
  }

  goToChallenges() {
    if (this.outline.challenges.length > 0) this.screen?.act({ Challenge: 0 });
    else if (this.hasChallenges()) location.assign(addressOfStory("challenges"));
  }

  showOverview() {
    /** @type {Outline} */
    const { beats } = JSON.parse(this.screen?.viewer.outline() ?? "{}");
    const choose = (/** @type {number} */ beat) => {
      /** @type {HTMLDialogElement} */ (element("dialog")).close();
      this.screen?.move({ Beat: beat });
    };
    const rows = beats.flatMap(([chapter, caption], beat) => [
      ...(chapter && chapter !== beats[beat - 1]?.[0] ? [make("h2", {}, chapter)] : []),
      Object.assign(button(`${beat + 1}  ${caption}`, () => choose(beat), "link beat"), { autofocus: beat === this.screen?.state.beat }),
    ]);
    showDialog(...rows);
  }
}
