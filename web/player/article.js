// An article's figures, each of which plays as it comes into view, and the prose that follows them.

/** @type {StoryScreen[]} */
const figureScreens = [];

/**
 * @param {StoryScreen} screen
 * @param {number} index
 */
function followInProse(screen, index) {
  const marks = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-figure="${index}"]`))];
  for (const mark of marks.filter((mark) => mark.dataset.knob)) {
    const knob = Number(mark.dataset.knob);
    makeNumberDraggable(mark, () => screen.state.knobs[knob], (stop, isHeld) => screen.turn(knob, stop, isHeld));
  }
  return (/** @type {State} */ { values, claims, knobs }) => {
    for (const mark of marks) {
      const { value, knob, claim, side } = mark.dataset;
      if (claim) mark.hidden = String(claims[Number(claim)]) !== side;
      if (value) fill(mark, values[Number(value)], () => [values[Number(value)]]);
      if (!knob) continue;
      const { shown, stops, stop } = knobs[Number(knob)];
      fill(mark, shown, () => [shown]);
      Object.assign(mark, { ariaValueNow: stops[stop], ariaValueText: shown });
    }
  };
}

/**
 * @param {HTMLElement} figure
 * @param {number} index
 * @param {Loaded} loaded
 * @param {object} setup
 */
function bringToLife(figure, index, loaded, setup) {
  const screen = new StoryScreen(figure, loaded, setup);
  const [tools, followed] = [make("div", { className: "tools" }), followInProse(screen, index)];
  screen.controls.replaceChildren(screen.knobs, tools, screen.why);
  screen.onChange = (state) => {
    followed(state);
    fill(tools, [state.isPlaying, state.isOver, state.isForked], () => [
      state.isOver
        ? button(`▶ ${words("again")}`, () => screen.act("Replay"), "link")
        : button(state.isPlaying ? words("pause") : `▶ ${words("play")}`, () => screen.move("TogglePlay"), "link"),
      button(words("step"), () => screen.move(screen.state.isOver ? "Start" : "NextDecision"), "link"),
      button(words("why"), () => screen.act("Why"), "link"),
      state.isForked && button(words("reset"), () => screen.act("Reset"), "link"),
    ]);
  };
  followed(screen.state);
  let hasPlayed = false;
  new IntersectionObserver((entries) => screen.setInSight(entries[entries.length - 1].isIntersecting)).observe(figure);
  const playOnce = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    if (hasPlayed || !entries.some((entry) => entry.isIntersecting)) return;
    hasPlayed = true;
    if (!reducesMotion() && !screen.state.bet && !screen.state.isForked) screen.act("Replay");
  };
  new IntersectionObserver(playOnce, { rootMargin: "-35% 0px" }).observe(screen.picture);
  screen.isInSight = false;
  figureScreens.push(screen);
}

async function openArticle() {
  const figures = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("article figure.screen"))];
  const wanted = (manifest.figures ?? []).map(({ asset, setup }) => ({ loading: loadStory(asset), setup }));
  await useLanguage(document.documentElement.lang, wanted.length > 0);
  for (const [index, { loading, setup }] of wanted.entries()) {
    const loaded = await loading;
    if (!figureScreens[index]) bringToLife(figures[index], index, loaded, setup);
  }
}
