// What the page passes on to the laboratory: files, pasted text, and the system's settings.

const MOST_FILES = 200;
const MOST_BYTES = 64 << 20;

/**
 * What has been dropped, for a worker to have too.
 * @type {Map<string, Bytes>}
 */
const droppedFiles = new Map();

/** @param {object} event */
function tell(event) {
  wasm_bindgen.tell(JSON.stringify(event));
}

/**
 * Each drop goes into a folder of its own, so that no earlier one mixes in.
 * @param {[string, File][]} files each with its path in the drop
 */
async function takeFiles(files) {
  if (files.length === 0) return;
  if (files.length > MOST_FILES || files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    return tell({ notice: words("too-large") });
  }
  const folder = `dropped/${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  for (const [path, file] of files) {
    const content = await file.arrayBuffer().catch(() => null);
    if (!content) return tell({ notice: `${words("cannot-read")} ${path}` });
    const bytes = new Uint8Array(content);
    droppedFiles.set(`${folder}/${path}`, bytes);
    wasm_bindgen.keepFile(`${folder}/${path}`, bytes);
  }
  tell({ dropped: [...new Set(files.map(([path]) => `${folder}/${path.split("/")[0]}`))] });
}

/** @param {Iterable<File>} files */
function takeLooseFiles(files) {
  return takeFiles([...files].map((file) => [file.name, file]));
}

/** @param {string} text */
function takeText(text) {
  return takeLooseFiles([new File([text], "pasted text")]);
}

/**
 * Stops once there are too many.
 * @param {FileSystemEntry[]} entries
 */
async function takeFolders(entries) {
  /** @type {[string, File][]} */
  const files = [];
  for (const entry of entries) {
    if (files.length > MOST_FILES || entries.length > 10 * MOST_FILES) return tell({ notice: words("too-large") });
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      files.push([entry.fullPath.slice(1), await new Promise((...ends) => file.file(...ends))]);
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // It gives them a hundred at a time.
    for (let count = -1; count < entries.length && entries.length <= 10 * MOST_FILES; ) {
      count = entries.length;
      entries.push(...(await new Promise((...ends) => reader.readEntries(...ends))));
    }
  }
  return takeFiles(files);
}

function askForText() {
  /** @type {HTMLDialogElement} */ (element("paste-dialog")).showModal();
}

function chooseFile() {
  const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  chooser.addEventListener("change", () => takeLooseFiles(chooser.files ?? []));
  chooser.click();
}

/** @param {DataTransfer | null} data */
function takeTransfer(data) {
  if (!data || document.body.dataset.view !== "lab") return;
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry?.() ?? []);
  if (entries.some((entry) => entry.isDirectory)) {
    return takeFolders(entries).catch(() => tell({ notice: `${words("cannot-read")} ${entries[0].name}` }));
  }
  return data.files.length > 0 ? takeLooseFiles(data.files) : takeText(data.getData("text/plain"));
}

/**
 * Whether the browser would act on a key that is the window's. A clicker's F5 must not reload.
 * @param {KeyboardEvent} event
 */
function isOurs({ code, ctrlKey, metaKey, altKey }) {
  if (altKey) return false;
  if (ctrlKey || metaKey) return /^Key[EOSYZ]$/.test(code);
  return /^(Arrow|Page|Space|Home|End|Backspace|Slash|F1$|F5$|F11$)/.test(code);
}

function listenToVisitor() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeTransfer(event.dataTransfer);
  });
  const field = /** @type {HTMLTextAreaElement} */ (element("paste-field"));
  addEventListener("paste", (event) => {
    if (event.target !== field && !currentState?.isTyping) takeTransfer(event.clipboardData);
  });
  element("paste").addEventListener("click", askForText);
  element("paste").hidden = false;
  element("paste-send").addEventListener("click", () => field.value.trim() && takeText(field.value));
  element("paste-dialog").addEventListener("close", () => {
    field.value = "";
    element("lab-canvas").focus();
  });
  const stage = element("lab-canvas");
  stage.addEventListener("keydown", (event) => isOurs(event) && event.preventDefault());
  stage.addEventListener("pointerdown", () => stage.focus({ preventScroll: true }));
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
