// Loads the laboratory and starts it, in a page or in a worker.

function checkBrowser() {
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
 * Fetches all that the first picture needs, and hands it in.
 * @param {boolean} isChinese
 */
async function loadLaboratory(isChinese) {
  const extra = manifest.lab?.extraFont?.[1];
  const names = ["lab.wasm.gz", ...(isChinese ? chineseFonts() : []), ...(extra ? [extra] : [])];
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  // The last tenth is the browser's compiling.
  bar.max = names.reduce((sum, name) => sum + manifest.assets[name].bytes, 0) * 1.1;
  const [wasm, ...fonts] = await Promise.all(names.map((name) => asset(name, (bytes) => (bar.value += bytes))));
  playerModule = await WebAssembly.compile(wasm);
  await wasm_bindgen({ module_or_path: playerModule });
  if (isChinese) wasm_bindgen.useChineseFonts(fonts[0], fonts[1]);
  if (extra) wasm_bindgen.keepFile("extra font", fonts[fonts.length - 1]);
  // It has the bundled stories already.
  if (!manifest.story?.endsWith(".ron")) return;
  /** @type {Package} */
  const { name, scene, texts, images } = JSON.parse(await textAsset(manifest.stories[0].asset));
  for (const [path, text] of [[name, scene], ...Object.entries(texts)]) wasm_bindgen.keepFile(path, new TextEncoder().encode(text));
  for (const image of images) wasm_bindgen.keepFile(image.name, fromBase64(image.url.split(",")[1]));
}

async function runPage() {
  ownScript = document.currentScript?.textContent ?? "";
  setLanguage(null);
  checkBrowser();
  const { lang: language } = document.documentElement;
  await Promise.all([loadLaboratory(language === "zh"), distrustFalsePixels()]);
  listenToVisitor();
  listenToTyping();
  watchSight();
  const font = manifest.lab?.extraFont ? "extra font" : null;
  wasm_bindgen.start(
    JSON.stringify({ link: linkInAddress(), story: manifest.story, font, language, isLight: isLight(), reducesMotion: reducesMotion() }),
  );
  if (self === top) element("lab-canvas").focus();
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
