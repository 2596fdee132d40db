// The player, the fonts and the story's files: from the server, or from this very page.

/** @type {Manifest} */
let manifest;

/**
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<Blob>}
 */
async function rawAsset(name, onProgress) {
  const { url } = manifest.assets[name];
  if (url === null) {
    const text = atob(element(name).textContent);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    onProgress(bytes.length);
    return new Blob([bytes]);
  }
  if (location.protocol === "file:") throw new Error(words("needs-server"));
  const response = await fetch(url).catch(() => null);
  if (!response?.ok || !response.body) throw new Error(`${words("cannot-fetch")} ${url}`);
  const counter = new TransformStream({
    transform(/** @type {Bytes} */ chunk, controller) {
      onProgress(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<Bytes>}
 */
async function asset(name, onProgress = () => {}) {
  const blob = await rawAsset(name, onProgress);
  // Some servers have the browser unpack a .gz file by itself.
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  const isPacked = first === 0x1f && second === 0x8b;
  const stream = isPacked ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob;
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const CHINESE_FONTS = ["chinese.otf.gz", "chinese-bold.otf.gz"];
let hasAskedForChinese = false;

function fetchChineseFonts() {
  if (hasAskedForChinese) return;
  hasAskedForChinese = true;
  Promise.all(CHINESE_FONTS.map((name) => asset(name))).then(
    ([regular, bold]) => wasm_bindgen.useChineseFonts(regular, bold),
    (error) => {
      tell({ notice: error.message });
      // Not at once, since the stage asks again for every word that lacks a font.
      setTimeout(() => (hasAskedForChinese = false), 5000);
    },
  );
}
