// One figure or story: its picture, its words and its knobs. It rests while nothing moves.

/** A stall longer than this delays the story, where it would otherwise skip part of it. */
const STALL_LIMIT_S = 0.5;
/** How often the scrubber moves on while the picture stands still. */
const LONGEST_REST_S = 0.25;

class StoryScreen {
  /** @type {State} */
  state;
  /** @type {(state: State) => void} */
  onChange = () => {};
  isInSight = true;
  /** @type {Drawing | null} */
  #drawing = null;
  /** The playing time until which the canvas is right. */
  #drawnUntilS = -1;
  #lastTickMs = 0;
  #timer = 0;
  #isTickDue = false;
  #dressed = "";
  /** @type {object | null} */
  #turnDue = null;

  /**
   * @param {HTMLElement} figure
   * @param {Loaded} loaded
   * @param {object} setup
   */
  constructor(figure, loaded, setup) {
    const part = (/** @type {string} */ className) =>
      /** @type {HTMLElement | null} */ (figure.querySelector(`.${className}`)) ?? make("div", { className });
    this.figure = figure;
    this.loaded = loaded;
    this.viewer = new wasm_bindgen.Viewer(loaded.story, JSON.stringify(setup), this.#dress());
    this.state = JSON.parse(this.viewer.state());
    this.bet = part("bet");
    this.picture = Object.assign(part("picture"), { role: "img" });
    this.caption = part("caption");
    this.controls = part("controls");
    this.canvas = make("canvas");
    this.verdict = make("p", { className: "verdict", role: "status" });
    this.departures = make("small", { className: "departures" });
    this.spoken = make("div", { className: "unseen", ariaLive: "polite" });
    this.knobs = make("div", { className: "knobs" });
    this.why = make("div", { className: "why", ariaLive: "polite" });
    figure.prepend(this.bet, this.verdict, this.departures, this.picture, this.caption, this.spoken);
    this.picture.onclick = (event) => this.#tap(event);
    this.resizes = new ResizeObserver(() => this.refresh());
    this.resizes.observe(figure);
  }

  close() {
    this.isInSight = false;
    this.resizes.disconnect();
    this.viewer.free();
  }

  #dress() {
    const isWhole = ["present", "speaker"].includes(document.body.dataset.view ?? "");
    const widthPx = this.figure.clientWidth;
    const heightPx = !isWhole ? null : document.body.dataset.view === "speaker" ? 1 : innerHeight;
    const language = this.figure.closest("article")?.lang ?? document.documentElement.lang;
    return JSON.stringify({ language, isLight: isLight(), reducesMotion: reducesMotion(), widthPx, heightPx });
  }

  /** Takes up the page's language, theme and size. */
  refresh() {
    if (!this.isInSight || this.figure.clientWidth === 0) return;
    const dress = this.#dress();
    if (dress !== this.#dressed) this.viewer.dress((this.#dressed = dress));
    this.#drawnUntilS = -1;
    this.#wake();
  }

  /** @param {unknown} act */
  act(act) {
    try {
      this.viewer.act(JSON.stringify(act));
    } catch (error) {
      notify(error);
    }
    this.#drawnUntilS = -1;
    this.#lastTickMs = performance.now();
    this.#show();
  }

  /** @param {unknown} command */
  move(command) {
    this.act({ Move: command });
  }

  /**
   * Of the turns that come within one frame, only the last is simulated.
   * @param {number} knob
   * @param {number} stop
   * @param {boolean} isHeld
   */
  turn(knob, stop, isHeld) {
    const { stops } = this.state.knobs[knob];
    const act = { Turn: { knob, value: stops[Math.max(0, Math.min(stop, stops.length - 1))], is_held: isHeld } };
    this.#turnDue = isHeld ? act : null;
    if (isHeld) this.#wake();
    else this.act(act);
  }

  /** @param {boolean} isInSight */
  setInSight(isInSight) {
    this.isInSight = isInSight;
    this.#lastTickMs = performance.now();
    if (isInSight) return this.refresh();
    // Its pixels are most of what a figure costs.
    this.canvas.width = 0;
    this.#drawnUntilS = -1;
  }

  /** @param {MouseEvent} event */
  #tap({ clientX, clientY }) {
    if (!this.#drawing || getSelection()?.toString()) return;
    const [[left, top, width], box] = [this.#drawing.window, this.picture.getBoundingClientRect()];
    const isPresenting = document.body.dataset.view === "present";
    // A finger has no second button, so it goes back on the left.
    if (isPresenting && !this.state.bet && matchMedia("(pointer: coarse)").matches && clientX < innerWidth / 4) return this.move("PreviousBeat");
    const scale = width / box.width;
    this.act({ Tap: [(left + (clientX - box.left) * scale) / 10, (top + (clientY - box.top) * scale) / 10] });
  }

  #wake() {
    clearTimeout(this.#timer);
    if (this.#isTickDue) return;
    this.#isTickDue = true;
    requestAnimationFrame(() => {
      this.#isTickDue = false;
      const turn = this.#turnDue;
      this.#turnDue = null;
      if (turn) return this.act(turn);
      if (!this.isInSight) return;
      const elapsedS = (performance.now() - this.#lastTickMs) / 1000;
      this.#lastTickMs = performance.now();
      this.viewer.advance(Math.min(elapsedS, STALL_LIMIT_S));
      this.#show();
    });
  }

  #show() {
    const wasPlaying = this.state.isPlaying;
    /** @type {State} */
    const state = (this.state = JSON.parse(this.viewer.state()));
    const { at_s: atS, speed } = state.playhead;
    if (this.isInSight && (atS >= this.#drawnUntilS || wasPlaying !== state.isPlaying)) {
      this.#draw(!state.isPlaying || (state.stillS ?? 0) > LONGEST_REST_S);
      this.#drawnUntilS = state.isPlaying ? atS + (state.stillS ?? 0) * speed : Infinity;
    }
    this.#showWords();
    this.onChange(state);
    globalThis.yarnscopeWatch?.(state, wasm_bindgen.trace);
    if (state.stillS === null || !this.isInSight) return;
    if (state.stillS === 0) this.#wake();
    else this.#timer = setTimeout(() => this.#wake(), 1000 * Math.min(state.stillS, LONGEST_REST_S));
  }

  /** @param {boolean} isAtRest */
  #draw(isAtRest) {
    /** @type {Drawing} */
    const drawing = (this.#drawing = JSON.parse(this.viewer.drawing()));
    const [, , width, height] = drawing.window;
    const shape = `--ratio:${width / height};--least:${width / 20}px`;
    if (this.picture.dataset.shape !== shape) this.picture.style.cssText = this.picture.dataset.shape = shape;
    if (this.picture.firstChild !== this.canvas) this.picture.replaceChildren(this.canvas);
    this.canvas.nextSibling?.remove();
    paint(this.canvas, drawing, this.loaded.images, this.picture.clientWidth);
    if (!isAtRest && this.picture.ariaLabel) return;
    const labels = labelsOf(drawing);
    this.picture.append(labels);
    this.picture.ariaLabel = [...labels.children].map((label) => label.textContent).join(" ") || " ";
  }

  #showWords() {
    const { bet, caption, readUnits, knobs, why, departures } = this.state;
    const isAsked = bet?.picked === null;
    fill(this.bet, bet, () => (bet ? betParts(bet, (choice) => this.act({ Answer: choice })) : []));
    fill(this.verdict, bet?.verdict, () => [bet?.verdict]);
    fill(this.departures, departures, () => [departures.join(" · ")]);
    const isQuestion = JSON.stringify(bet?.question) === JSON.stringify(caption);
    fill(this.caption, [caption, readUnits, isQuestion], () => (isQuestion ? [] : styled(caption, readUnits ?? Infinity)));
    fill(this.spoken, this.state.words, () => this.state.words.filter(Boolean).map((text) => make("p", {}, text)));
    fill(this.why, why, () => (why ? whyParts(why, () => this.act("Why")) : []));
    fill(this.knobs, knobs.map(({ label, stops }) => [label, stops]), () =>
      knobs.map((knob, index) => sliderOf(knob, (stop, isHeld) => this.turn(index, stop, isHeld))),
    );
    knobs.forEach((knob, index) => showKnob(this.knobs.children[index], knob));
    this.figure.classList.toggle("asked", isAsked);
  }
}
