// The keys of a story, which are the window's. They go by position, so no layout changes them.

/** @type {Record<string, string>} */
const MOVES = {
  PageDown: "NextBeat", PageUp: "PreviousBeat", BracketRight: "NextChapter", BracketLeft: "PreviousChapter",
  Home: "Start", End: "End", KeyK: "TogglePlay",
};
/** @type {Record<string, string>} */
const WATCHING_MOVES = { Space: "TogglePlay", ArrowRight: "NextDecision", ArrowLeft: "PreviousDecision", ArrowUp: "Faster", ArrowDown: "Slower" };
/** @type {Record<string, string>} */
const PRESENTING_MOVES = {
  ArrowRight: "NextBeat", ArrowDown: "NextBeat", Space: "NextBeat", Enter: "NextBeat", NumpadEnter: "NextBeat",
  ArrowLeft: "PreviousBeat", ArrowUp: "PreviousBeat", Backspace: "PreviousBeat",
};

/**
 * What a key does, if anything.
 * @param {string} code
 * @param {Stage} stage
 * @param {StoryScreen} screen
 * @returns {(() => unknown) | undefined}
 */
function actionOf(code, stage, screen) {
  const { view } = stage;
  const isPresenting = view === "present" || view === "speaker";
  const move = (isPresenting ? PRESENTING_MOVES : WATCHING_MOVES)[code] ?? MOVES[code];
  // The room should see where the talk stood before it moves on.
  if (move) return () => (stage.isBlank ? stage.setBlank(false) : screen.move(move));
  const digit = Number(/^Digit([1-9])$/.exec(code)?.[1]) - 1;
  if (digit >= 0) return () => (screen.state.bet?.picked === null ? screen.act({ Answer: digit }) : screen.move({ Chapter: digit }));
  const fullScreen = () => setFullScreen(document.fullscreenElement == null);
  const blank = () => isPresenting && stage.setBlank(!stage.isBlank);
  const help = () => showDialog(make("h2", {}, words("keys")), words("key-list"));
  const anywhere = { KeyR: () => screen.act("Reset"), KeyC: () => screen.state.isForked && screen.act("Compare"), KeyF: fullScreen, F11: fullScreen };
  const outsideFrames = {
    KeyL: () => stage.switchLanguage(), KeyT: switchTheme, KeyO: () => stage.showOverview(), KeyH: help, F1: help, Slash: help,
    KeyY: () => screen.act(stage.outline.hasBets ? "NextBet" : "Quiz"), KeyG: () => stage.toggleQuiz(), KeyN: () => stage.goToChallenges(),
    KeyB: blank, Period: blank, KeyD: () => isPresenting && stage.togglePointer(),
    Escape: () => (stage.isBlank ? stage.setBlank(false) : screen.state.isQuiz && stage.toggleQuiz()),
  };
  const ownTab = {
    F5: () => stage.present(), KeyP: () => (isPresenting ? stage.leavePresenter() : stage.present()), KeyI: () => stage.openLaboratory(),
    KeyS() {
      // Before full screen, which would use up the key press that both need.
      toggleSpeakerTab();
      if (!isPresenting) stage.present();
    },
  };
  /** @type {Record<string, () => unknown>} */
  const all = { ...anywhere, ...(view !== "embed" && outsideFrames), ...(view === "speaker" ? { F5() {} } : view !== "embed" && ownTab) };
  return all[code];
}

/** @param {Stage} stage */
function listenToKeys(stage) {
  addEventListener("keydown", (event) => {
    const { code, target } = event;
    const isShown = ["stage", "embed", "present", "speaker"].includes(document.body.dataset.view ?? "");
    if (!isShown || !stage.screen || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const own = target instanceof HTMLElement && (target.matches("input, select") ? /^(Arrow|Home|End|Space|Enter)/ : target.matches("button, a, summary") && /^(Space|Enter)/);
    const action = own && own.test(code) ? undefined : actionOf(code, stage, stage.screen);
    if (!action) return;
    event.preventDefault();
    // A clicker's button that is held a little too long must not run through the talk.
    if (!event.repeat || (stage.view === "stage" && code.startsWith("Arrow"))) action();
  });
}
