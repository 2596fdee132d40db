// What the laboratory may ask of the page. src/page.rs declares these.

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
  const resume = () => alarm.isOwed && wakeWithin(0);
  document.addEventListener("visibilitychange", resume);
  new IntersectionObserver((entries) => {
    alarm.isInSight = entries[entries.length - 1].isIntersecting;
    resume();
  }).observe(element("lab-canvas"));
}

/** @param {string | null} language */
function setLanguage(language) {
  document.documentElement.lang = language ?? document.documentElement.lang;
  for (const name of ["privacy", "about", "restart", "paste", "paste-label", "paste-send", "paste-cancel"]) {
    element(name).textContent = words(name);
  }
  element("lab-field").ariaLabel = words("typing");
}

/**
 * The first failure stays, since any others follow from it.
 * @param {string} message
 */
function showFailure(message) {
  if (!element("failure").hidden) return;
  element("failure").textContent = message.slice(0, 2000);
  element("loading").hidden = element("failure").hidden = element("restart").hidden = false;
  element("progress").hidden = true;
}

/** @param {State} state */
function show(state) {
  const [last, { link }] = [currentState, state];
  currentState = state;
  if (document.body.dataset.view !== "lab") return;
  if (state.isSettled && element("failure").hidden) {
    requestAnimationFrame(() => (element("loading").hidden = element("failure").hidden));
  }
  document.title = `${state.title} — yarnscope`;
  document.documentElement.dataset.theme = link.theme ?? "";
  element("lab-canvas").ariaLabel = state.title;
  if (link.lang !== last?.link.lang) setLanguage(languageOf(link.lang));
  const caption = state.caption.filter(Boolean).join("\n");
  if (caption !== element("lab-caption").textContent) element("lab-caption").textContent = caption;
  // Back returns to the last story.
  if (last?.isInPage && link.story !== last.link.story) history.pushState(null, "", location.href);
  // A dropped scene never enters the address.
  const scene = link.story?.startsWith("linked/") ? linkInAddress().scene : null;
  if (state.isSettled) keepAddress(state.isInPage || scene ? { ...link, scene } : { lang: link.lang, theme: link.theme, view: "lab" });
  if (state.isFullScreen !== (last?.isFullScreen ?? false)) setFullScreen(state.isFullScreen);
  if (state.isEditing !== last?.isEditing) keepTyping(state.isEditing);
}

let hasAskedForChinese = false;

function chineseFonts() {
  return manifest.lab?.chineseFonts.map(([, name]) => name) ?? [];
}

function fetchChineseFonts() {
  if (hasAskedForChinese) return;
  hasAskedForChinese = true;
  Promise.all(chineseFonts().map((name) => asset(name))).then(
    ([regular, bold]) => wasm_bindgen.useChineseFonts(regular, bold),
    (error) => {
      tell({ notice: error.message });
      // Not at once, since the stage asks again for every word that lacks a font.
      setTimeout(() => (hasAskedForChinese = false), 5000);
    },
  );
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
  copyLink: (/** @type {string} */ link) => copyLink(JSON.parse(link), (notice) => tell({ notice })),
  present: (/** @type {string} */ link) => yarnscopePresent(JSON.parse(link)),
  fetchChineseFonts,
  explain: explainInWorker,
  answer: (/** @type {string} */ update) => postMessage({ update }),
  askForText,
  isProbed: () => globalThis.yarnscopeProbe !== undefined,
  probe: (/** @type {string} */ description) => globalThis.yarnscopeProbe?.(description),
};
