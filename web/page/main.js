// Loads the player and starts it, in a page or in a worker.

function checkBrowser() {
  if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) {
    throw new Error(words("too-old"));
  }
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw new Error(words("no-web-gl"));
  context.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * Chromium, when it imitates a phone, counts a box in its real screen's pixels, and the picture would
 * be blurred. Without that count winit multiplies by `devicePixelRatio`, as it does in Safari.
 */
async function distrustFalsePixels() {
  /** @type {ResizeObserverEntry} */
  const entry = await new Promise((resolve) => {
    new ResizeObserver(([first], observer) => {
      observer.disconnect();
      resolve(first);
    }).observe(document.body);
  });
  const widthPx = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(widthPx - entry.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

/**
 * Fetches all that the first picture needs, and hands it to the player.
 * @param {boolean} isChinese
 */
async function loadPlayer(isChinese) {
  const files = new Map(manifest.files.map((name, index) => [`file-${index}.gz`, name]));
  if ("extra.otf.gz" in manifest.assets) files.set("extra.otf.gz", "extra font");
  const names = ["player.wasm.gz", ...files.keys(), ...(isChinese ? CHINESE_FONTS : [])];
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  // The last tenth is the browser's compiling.
  bar.max = names.reduce((sum, name) => sum + manifest.assets[name].bytes, 0) * 1.1;
  const loading = names.map((name) => asset(name, (bytes) => (bar.value += bytes)));
  const [wasm, ...others] = await Promise.all(loading);
  playerModule = await WebAssembly.compile(wasm);
  await wasm_bindgen({ module_or_path: playerModule });
  [...files.values()].forEach((name, index) => wasm_bindgen.keepFile(name, others[index]));
  if (isChinese) wasm_bindgen.useChineseFonts(others[files.size], others[files.size + 1]);
}

async function runPage() {
  ownScript = document.currentScript?.textContent ?? "";
  manifest = JSON.parse(element("manifest").textContent);
  setLanguage("en");
  setLanguage(manifest.lang ?? navigator.language.toLowerCase().split("-")[0]);
  addEventListener("hashchange", () => location.reload());
  element("about").addEventListener("click", (event) => {
    event.preventDefault();
    showDialog(element("notices").textContent);
  });
  let link = linkInAddress();
  if (link.lang) setLanguage(link.lang);
  document.body.dataset.view = link.view ?? "";
  checkBrowser();
  const isChinese = document.documentElement.lang === "zh";
  await Promise.all([loadPlayer(isChinese), distrustFalsePixels()]);
  listenToOtherTab();
  if (link.view === "speaker") {
    const { state, files } = await welcomeFromStage();
    files.forEach((bytes, name) => wasm_bindgen.keepFile(name, bytes));
    link = { ...state.link, view: "speaker" };
    follow(state);
  }
  listenToVisitor();
  watchSight();
  const settings = {
    link,
    story: manifest.story,
    font: "extra.otf.gz" in manifest.assets ? "extra font" : null,
    voice: manifest.voice,
    language: document.documentElement.lang,
    isLight: manifest.theme ? manifest.theme === "light" : isSystemLight(),
    isSmall: innerWidth < 760 || innerHeight < 480,
    reducesMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
  wasm_bindgen.start(JSON.stringify(settings));
  if (self === top) element("stage").focus();
}

function runWorker() {
  onmessage = async ({ data: { module, order, files } }) => {
    try {
      await wasm_bindgen({ module_or_path: module });
      for (const [name, bytes] of files) wasm_bindgen.keepFile(name, bytes);
      wasm_bindgen.explain(order);
      postMessage({ failure: null });
    } catch (error) {
      postMessage({ failure: String(error) });
    }
  };
}

if ("document" in globalThis) runPage().catch((error) => showFailure(error.message ?? String(error)));
else runWorker();
