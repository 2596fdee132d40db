// What stands around a story's picture: its bar, its transport, its what-if and its challenge.

class StageControls {
  #heading = make("div", { className: "heading" });
  #buttons = make("div", { className: "buttons" });
  #scrubber = make("input", { type: "range", step: "any" });
  #time = make("small");
  #offers = make("div", { className: "offers" });
  #goals = make("div", { className: "goals" });
  #outcome = make("div", { className: "outcome", ariaLive: "polite" });
  #tools = make("div", { className: "tools" });
  /** How many hints have been asked for, by challenge. */
  #hints = /** @type {number[]} */ ([]);

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {StoryScreen} screen */
  attach(screen) {
    const scrubber = this.#scrubber;
    const rail = make("div", { className: "rail" }, scrubber);
    const timeAt = (/** @type {PointerEvent} */ { clientX }) => {
      const { left, width } = scrubber.getBoundingClientRect();
      return ((clientX - left - 10) / (width - 20)) * screen.state.spanS[1];
    };
    makeDraggable(rail, () => timeAt, (atS) => screen.move({ Seek: atS }));
    scrubber.oninput = () => screen.move({ Seek: scrubber.valueAsNumber });
    screen.figure.prepend(this.#heading);
    screen.caption.after(screen.bet, screen.verdict, make("div", { className: "transport" }, this.#buttons, rail, this.#time), this.#offers);
    const side = make("div", { className: "side" }, this.#goals, screen.why, screen.knobs, this.#outcome, this.#tools);
    screen.controls.remove();
    element("stage").append(side, Object.assign(button("×", () => this.stage.leavePresenter(), "leave"), { ariaLabel: words("leave-presenter") }));
    this.#hints = [];
  }

  /**
   * @param {StoryScreen} screen
   * @param {State} state
   */
  show(screen, state) {
    const { stage } = this;
    const { title, clock, isPlaying, isOver, isQuiz, challenge, spanS, playhead } = state;
    showBar(stage.outline.title);
    element("stage").classList.toggle("challenge", challenge !== null);
    fill(this.#heading, [title, clock], () => [make("b", {}, ...styled(title)), make("span", {}, clock)]);
    fill(this.#buttons, [isPlaying, !challenge], () => [
      !challenge && button(words("back"), () => screen.move("PreviousBeat")),
      challenge ? button(words("again"), () => screen.act("Replay")) : button(isPlaying ? words("pause") : words("play"), () => screen.move("TogglePlay"), "primary"),
      !challenge && button(words("next"), () => screen.move("NextBeat")),
    ]);
    const time = `${minutesAndSeconds(playhead.at_s)} / ${minutesAndSeconds(spanS[1])}`;
    fill(this.#time, [time, isPlaying || playhead.at_s], () => {
      Object.assign(this.#scrubber, { max: spanS[1], value: playhead.at_s, ariaLabel: words("time"), ariaValueText: time });
      return [time];
    });
    fill(this.#offers, [isOver && !challenge, isQuiz, state.score], () => (isOver && !challenge ? this.#offerParts(screen, state) : []));
    const solved = stage.outline.challenges.map(([key], index) => {
      if (challenge?.why && challenge.index === index && !progress.has(key)) progress.add(key);
      return challenge && progress.has(key);
    });
    fill(this.#goals, [challenge?.index, challenge?.goals, solved], () => (challenge ? [this.#challengeList(screen, challenge.index, solved), ...goalParts(challenge)] : []));
    const hints = this.#hints[challenge?.index ?? 0] ?? 0;
    fill(this.#outcome, [state.outcome, state.isCompared, challenge?.index, challenge?.verdict, challenge?.why, hints], () =>
      challenge ? this.#verdictParts(screen, challenge, hints) : this.#whatIfParts(screen, state),
    );
    fill(this.#tools, [stage.view, isQuiz, !challenge, stage.source.story], () => this.#toolParts(screen, state));
  }

  /**
   * @param {StoryScreen} screen
   * @param {State} state
   */
  #offerParts(screen, { score, isQuiz }) {
    const { stage } = this;
    const isFramed = stage.view === "embed";
    return [
      score && make("b", { role: "status" }, score),
      !isQuiz && button(words("again"), () => screen.move({ PlayFrom: 0 })),
      button(isQuiz ? words("leave-quiz") : words("quiz"), () => stage.toggleQuiz()),
      !isFramed && stage.hasChallenges() && button(words("challenges"), () => stage.goToChallenges()),
      !isFramed && manifest.stories.length > 1 && make("a", { href: addressOfStory(null) }, words("stories")),
    ];
  }

  /**
   * @param {StoryScreen} screen
   * @param {number} index
   * @param {(boolean | null)[]} solved
   */
  #challengeList(screen, index, solved) {
    const options = this.stage.outline.challenges.map(([, title], at) => make("option", { selected: at === index }, solved[at] ? `✓ ${title}` : title));
    const list = make("select", { ariaLabel: words("challenges") }, ...options);
    list.onchange = () => screen.act({ Challenge: list.selectedIndex });
    return list;
  }

  /**
   * @param {StoryScreen} screen
   * @param {NonNullable<State["challenge"]>} challenge
   * @param {number} shown how many hints
   */
  #verdictParts(screen, { index, verdict, why, hints }, shown) {
    const hint = () => {
      this.#hints[index] = shown + 1;
      screen.refresh();
    };
    if (!why) {
      const row = make("div", { className: "row" }, make("span", {}, verdict), shown < hints.length && button(words("hint"), hint));
      return [row, ...hints.slice(0, shown).map((text) => make("p", {}, text))];
    }
    const all = this.stage.outline.challenges;
    const next =
      index + 1 < all.length
        ? button(words("next-challenge"), () => screen.act({ Challenge: index + 1 }), "primary")
        : make("b", {}, `${words("last-challenge")} ${all.filter(([key]) => progress.has(key)).length} / ${all.length}`);
    return [make("p", { className: "large pass" }, verdict), make("p", {}, why), next];
  }

  /**
   * @param {StoryScreen} screen
   * @param {State} state
   */
  #whatIfParts(screen, { outcome, isCompared }) {
    if (!outcome) return [];
    const compare = Object.assign(button(words("compare"), () => screen.act("Compare")), { ariaPressed: String(isCompared) });
    return [make("p", { className: "large" }, outcome), make("div", { className: "offers" }, compare, button(words("reset"), () => screen.act("Reset")))];
  }

  /**
   * @param {StoryScreen} screen
   * @param {State} state
   */
  #toolParts(screen, { isQuiz, challenge }) {
    const { stage } = this;
    const tool = (/** @type {string} */ text, /** @type {() => unknown} */ onclick) => button(text, onclick, "link");
    const why = !isQuiz && tool(words("why"), () => screen.act("Why"));
    if (stage.view === "embed") {
      const address = () => addressOf({ ...stage.link(), view: manifest.lab ? "lab" : "stage", sliders: null });
      const whole = make("a", { href: address(), target: "_blank", rel: "noopener" }, "yarnscope ↗");
      whole.onclick = () => (whole.href = address());
      return [why, whole];
    }
    return [
      why,
      challenge ? tool(words("reset"), () => screen.act("Reset")) : tool(isQuiz ? words("leave-quiz") : words("quiz"), () => stage.toggleQuiz()),
      !challenge && tool(words("overview"), () => stage.showOverview()),
      tool(words("copy-link"), () => copyLink(stage.link(), notify)),
      !challenge && tool(words("present"), () => stage.present()),
      manifest.lab && tool(words("laboratory"), () => stage.openLaboratory()),
    ];
  }
}
