// The stage's tab and the speaker's. Whichever was last touched leads, and the other follows.
// Each runs a player of its own, since a browser stops a tab that is out of sight.

/** @type {Window | null} */
let otherTab = null;
let isLeading = true;

/** @param {TabMessage} message */
function post(message) {
  // A page from a disk has no origin to name.
  otherTab?.postMessage(message, location.protocol === "file:" ? "*" : location.origin);
}

function toggleSpeakerTab() {
  if (otherTab && !otherTab.closed) return otherTab.close();
  // With a size it is a window of its own, which can go to another screen.
  otherTab = open(addressOf({ view: "speaker" }), "_blank", "width=1280,height=720");
  if (!otherTab) notify(words("tab-blocked"));
}

/** @param {Stage} stage */
function listenToOtherTab(stage) {
  const isSpeaker = linkInAddress().view === "speaker";
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (isLeading = true), { capture: true });
  addEventListener("pointermove", () => (isLeading ||= isSpeaker && stage.isPointing));
  addEventListener("message", ({ source, origin, data }) => {
    if (!source || source !== otherTab || origin !== (location.protocol === "file:" ? "null" : location.origin)) return;
    if (data.kind === "hello") return post({ kind: "moved", standing: stage.standing() });
    isLeading = false;
    stage.follow(data.standing).catch(notify);
  });
  if (!isSpeaker) return addEventListener("pagehide", () => otherTab?.close());
  [otherTab, isLeading] = [opener, false];
  if (otherTab) post({ kind: "hello" });
  else notify(words("no-stage"), true);
}

/** The next picture, the notes and a timer, beside the stage in the speaker's tab. */
class SpeakerPanel {
  next = make("canvas", { ariaHidden: "true" });
  notes = make("p", { className: "notes" });
  timer = button("0:00", () => (this.startMs = 0), "timer");
  root = make("div", { className: "speaker" }, this.timer, make("small", {}, words("next-click")), this.next, make("small", {}, words("notes")), this.notes);
  startMs = 0;

  constructor() {
    setInterval(() => (this.timer.textContent = minutesAndSeconds(this.startMs && (Date.now() - this.startMs) / 1000)), 500);
  }

  /** @param {StoryScreen} screen */
  show({ state, viewer, loaded }) {
    if (state.isPlaying) this.startMs ||= Date.now();
    fill(this.notes, [state.beat, state.isPlaying, state.isForked, isLight()], () => {
      const next = viewer.nextDrawing();
      this.next.hidden = !next;
      if (next) paint(this.next, JSON.parse(next), loaded.images, innerWidth * 0.35);
      return [state.notes || state.words.join(" ")];
    });
  }
}

/** @param {number} timeS */
function minutesAndSeconds(timeS) {
  return `${Math.floor(timeS / 60)}:${String(Math.floor(timeS % 60)).padStart(2, "0")}`;
}
