// What the player may ask of the page. src/page.rs declares these.

/** @type {State | null} */
let currentState = null;
/** @type {WebAssembly.Module} */
let playerModule;
/** This whole script, which is also what a worker runs. */
let ownScript = "";

const alarm = { dueMs: Infinity, timer: 0, isInSight: true, isOwed: false };

/** @param {number} delayMs */
function wakeWithin(delayMs) {
  const dueMs = performance.now() + delayMs;
  if (dueMs >= alarm.dueMs) return;
  alarm.dueMs = dueMs;
  clearTimeout(alarm.timer);
  const ring = () => {
    alarm.dueMs = Infinity;
    alarm.isOwed = !alarm.isInSight || document.hidden;
    if (!alarm.isOwed) wasm_bindgen.wake();
  };
  // A hidden tab gets no animation frames.
  if (delayMs === 0) requestAnimationFrame(ring);
  else alarm.timer = setTimeout(ring, delayMs);
}

function watchSight() {
  const resume = () => {
    if (alarm.isOwed) wakeWithin(0);
    if (currentState) keepAwake(currentState.isPresenting);
    // The story stands still while it is out of sight, so its voice must too.
    if (currentState && (document.hidden || !alarm.isInSight)) keepVoice({ ...currentState, speech: null });
  };
  document.addEventListener("visibilitychange", resume);
  new IntersectionObserver((entries) => {
    alarm.isInSight = entries[entries.length - 1].isIntersecting;
    resume();
  }).observe(element("stage"));
}

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let wakeLock;

/** @param {boolean} isWanted */
function keepAwake(isWanted) {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = isWanted ? navigator.wakeLock?.request("screen").catch(() => null) : undefined;
}

/** @param {boolean} isWanted */
async function setFullScreen(isWanted) {
  if (isWanted === (document.fullscreenElement != null)) return;
  try {
    await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    tell({ isFullScreen: document.fullscreenElement != null });
  }
}

/** @param {State} state */
function show(state) {
  const last = currentState;
  currentState = state;
  if (isLinked(state.link)) state.link.scene = linkInAddress().scene ?? state.link.scene;
  if (state.isSettled && element("failure").hidden) {
    requestAnimationFrame(() => (element("loading").hidden = element("failure").hidden));
  }
  document.title = `${state.title} — yarnscope`;
  document.body.dataset.view = state.link.view ?? "";
  element("stage").ariaLabel = state.title;
  if (state.link.lang !== last?.link.lang) setLanguage(state.link.lang ?? "en");
  ["--ground", "--ink", "--muted"].forEach((name, index) => {
    document.documentElement.style.setProperty(name, state.colours[index]);
  });
  const caption = (state.caption ?? []).filter(Boolean).join("\n");
  if (caption !== element("caption").textContent) element("caption").textContent = caption;
  element("whole").hidden = state.link.view !== "embed";
  element("whole").setAttribute("href", addressOf({ ...state.link, view: "lab", sliders: null }));
  keepAddress(state);
  // Before full screen, which would use up the key press that both need.
  keepOtherTab(state, last);
  if (state.isFullScreen !== (last?.isFullScreen ?? false)) setFullScreen(state.isFullScreen);
  if (state.isPresenting !== last?.isPresenting) keepAwake(state.isPresenting);
  keepVoice(state);
}

/**
 * @param {string} name
 * @param {Bytes} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Worker | undefined} */
let explainer;

/** @param {string} order JSON, whose `names` are of the files to read */
function explainInWorker(order) {
  explainer?.terminate();
  const url = URL.createObjectURL(new Blob([ownScript], { type: "text/javascript" }));
  const worker = (explainer = new Worker(url));
  const end = (/** @type {string | null} */ failure) => {
    worker.terminate();
    URL.revokeObjectURL(url);
    if (failure) tell({ notExplained: failure });
  };
  worker.onmessage = ({ data }) => (data.update ? tell({ explained: JSON.parse(data.update) }) : end(data.failure));
  worker.onerror = () => end(words("cannot-explain"));
  const folder = `${JSON.parse(order).names[0]?.split("/", 2).join("/")}/`;
  const files = [...droppedFiles].filter(([name]) => name.startsWith(folder));
  worker.postMessage({ module: playerModule, order, files });
}

globalThis.yarnscopePage = {
  wakeWithin,
  show: (/** @type {string} */ state) => show(JSON.parse(state)),
  fail: showFailure,
  warn: (/** @type {string} */ message) => console.warn(message),
  download,
  chooseFile,
  copyLink: (/** @type {string} */ link) => copyLink(JSON.parse(link)),
  fetchChineseFonts,
  explain: explainInWorker,
  answer: (/** @type {string} */ update) => postMessage({ update }),
  askForText,
  isProbed: () => globalThis.yarnscopeProbe !== undefined,
  probe: (/** @type {string} */ description) => globalThis.yarnscopeProbe?.(description),
};
