// The stage's tab and the speaker's. Whichever was last touched leads, and the other follows.
// Each runs a player of its own, since a browser stops a tab that is out of sight.

/** @type {Window | null} */
let otherTab = null;
let isLeading = true;
let isSpeakerTab = false;

/** @param {TabMessage} message */
function post(message) {
  // A page from a disk has no origin to name.
  otherTab?.postMessage(message, location.protocol === "file:" ? "*" : location.origin);
}

/** @param {(message: TabMessage) => void} hear */
function onTabMessage(hear) {
  addEventListener("message", ({ source, origin, data }) => {
    const isOwnOrigin = origin === (location.protocol === "file:" ? "null" : location.origin);
    if (source === otherTab && isOwnOrigin) hear(data);
  });
}

/** @param {State} state */
function follow({ link, playhead, isBlank, isPointing, pointer }) {
  isLeading = false;
  tell({ follow: { link, playhead, isBlank, isPointing, pointer } });
}

/**
 * What the speaker's tab starts from.
 * @returns {Promise<{state: State, files: Map<string, Bytes>}>}
 */
function welcomeFromStage() {
  [otherTab, isSpeakerTab, isLeading] = [opener, true, false];
  if (!otherTab) throw new Error(words("no-stage"));
  return new Promise((resolve) => {
    onTabMessage((message) => message.kind === "welcome" && resolve(message));
    post({ kind: "hello" });
  });
}

function listenToOtherTab() {
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, () => (isLeading = true), { capture: true });
  }
  addEventListener("pointermove", () => (isLeading ||= isSpeakerTab && !!currentState?.isPointing));
  onTabMessage((message) => {
    if (message.kind === "moved") {
      follow(message.state);
    } else if (message.kind === "hello" && currentState) {
      post({ kind: "welcome", state: currentState, files: droppedFiles });
    } else if (message.kind === "goodbye") {
      // It may only be reloading.
      setTimeout(() => otherTab?.closed && tell({ hasSpeaker: false }), 500);
    }
  });
  addEventListener("pagehide", () => (isSpeakerTab ? post({ kind: "goodbye" }) : otherTab?.close()));
}

/**
 * @param {State} state
 * @param {State | null} last
 */
function keepOtherTab(state, last) {
  if (!isSpeakerTab) {
    const isOtherStory = state.link.story !== last?.link.story || state.link.scene !== last?.link.scene;
    if (state.hasSpeaker && (!last?.hasSpeaker || isOtherStory)) return openSpeakerTab();
    if (!state.hasSpeaker) {
      otherTab?.close();
      otherTab = null;
    }
  }
  if (isLeading && state.isSettled) post({ kind: "moved", state });
}

function openSpeakerTab() {
  otherTab?.close();
  // With a size it is a window of its own, which can go to another screen.
  otherTab = open(addressOf({ view: "speaker" }), "_blank", "width=1280,height=720");
  if (otherTab) return;
  tell({ hasSpeaker: false });
  tell({ notice: words("tab-blocked") });
}
