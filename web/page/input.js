// What the page passes on to the player: files, pasted text, and the system's settings.

const MOST_FILES = 200;
const MOST_BYTES = 64 << 20;

/**
 * What has been dropped, for the speaker's tab to have too.
 * @type {Map<string, Bytes>}
 */
const droppedFiles = new Map();

/** @param {object} event */
function tell(event) {
  wasm_bindgen.tell(JSON.stringify(event));
}

/**
 * A cluster's replies open together, from a folder of their own so that no earlier drop mixes in.
 * @param {File[]} files
 */
function takeSnapshot(files) {
  const folder = `${crypto.getRandomValues(new Uint32Array(1))[0]}/snapshot`;
  for (const { name } of files) {
    const bytes = droppedFiles.get(name) ?? new Uint8Array();
    droppedFiles.delete(name);
    droppedFiles.set(`${folder}/${name}`, bytes);
    wasm_bindgen.keepFile(`dropped/${folder}/${name}`, bytes);
  }
  tell({ dropped: `dropped/${folder}` });
}

/**
 * Keeps them all, since a scene may name the others, and opens the likeliest.
 * @param {File[]} files
 */
async function takeFiles(files) {
  if (files.length === 0 || currentState?.link.view === "speaker") return;
  if (files.length > MOST_FILES || files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    return tell({ notice: words("too-large") });
  }
  for (const file of files) {
    const content = await file.arrayBuffer().catch(() => null);
    if (!content) return tell({ notice: `${words("cannot-read")} ${file.name}` });
    const bytes = new Uint8Array(content);
    droppedFiles.set(file.name, bytes);
    wasm_bindgen.keepFile(`dropped/${file.name}`, bytes);
  }
  const scenes = files.filter((file) => file.name.endsWith(".ron"));
  const texts = await Promise.all(scenes.map((file) => file.text()));
  const isIncluded = (/** @type {File} */ file) => texts.some((it) => it.includes(`${file.name}"`));
  const starts = await Promise.all(files.map((file) => file.slice(0, 400).text()));
  const hasReply = starts.some((start) => /["<](schedulerInfo|apps)\b/.test(start));
  if (scenes.length === 0 && files.length > 1 && hasReply) return takeSnapshot(files);
  const main =
    scenes.find((file) => !isIncluded(file)) ??
    files.find((file) => !file.name.startsWith("yarn-site")) ??
    files[0];
  tell({ dropped: `dropped/${main.name}` });
}

function chooseFile() {
  const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  chooser.addEventListener("change", () => takeFiles([...(chooser.files ?? [])]));
  chooser.click();
}

/** @param {DataTransfer | null} data */
function takeTransfer(data) {
  if (!data || ["speaker", "embed"].includes(currentState?.link.view ?? "")) return;
  if (data.files.length > 0) return takeFiles([...data.files]);
  const text = data.getData("text/plain");
  tell(text.length > MOST_BYTES ? { notice: words("too-large") } : { pasted: text.toWellFormed?.() ?? text });
}

/**
 * Whether the browser would act on a key that is the window's. A clicker's F5 must not reload.
 * @param {KeyboardEvent} event
 */
function isOurs({ code, ctrlKey, metaKey, altKey }) {
  if (altKey) return false;
  if (ctrlKey || metaKey) return /^Key[EOSYZ]$/.test(code);
  if (code === "F5") return currentState?.link.view !== "embed";
  return /^(Arrow|Page|Space|Home|End|Backspace|Slash|F1$|F11$)/.test(code);
}

function listenToVisitor() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeTransfer(event.dataTransfer);
  });
  addEventListener("paste", (event) => takeTransfer(event.clipboardData));
  const stage = element("stage");
  stage.addEventListener("keydown", (event) => isOurs(event) && event.preventDefault());
  stage.addEventListener("pointerdown", () => stage.focus({ preventScroll: true }));
  stage.addEventListener("contextmenu", (event) => {
    if (currentState?.isPresenting) event.preventDefault();
  });
  stage.addEventListener("webglcontextlost", () => showFailure(words("lost-graphics")));
  element("dialog").addEventListener("close", () => stage.focus());
  document.addEventListener("fullscreenchange", () => {
    tell({ isFullScreen: document.fullscreenElement !== null });
  });
  matchMedia("(prefers-color-scheme: light)").addEventListener("change", ({ matches }) => {
    if (!manifest.theme) tell({ isLight: matches });
  });
  matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", ({ matches }) => {
    tell({ reducesMotion: matches });
  });
  addEventListener("beforeunload", (event) => {
    // Any other what-if is in the address.
    if (currentState?.hasUnsavedChanges && !currentState.isInPage) event.preventDefault();
  });
}
