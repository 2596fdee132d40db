// The light player, its fonts and its stories, each fetched once.

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/**
 * What has failed is tried again when it is next asked for.
 * @template Result
 * @param {string} key
 * @param {() => Promise<Result>} load
 */
function once(key, load) {
  if (!loads.has(key)) {
    const loading = load();
    loads.set(key, loading);
    loading.catch(() => loads.delete(key));
  }
  return /** @type {Promise<Result>} */ (loads.get(key));
}

function loadPlayer() {
  return once("player", async () => {
    if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) throw new Error(words("too-old"));
    await wasm_bindgen({ module_or_path: await asset("player.wasm.gz") });
  });
}

let fontsInUse = "";

/**
 * The language changes only once its fonts are here.
 * @param {string} language
 * @param {boolean} isDrawn
 * @param {boolean} isAnyText a link's own scene may have any characters
 */
async function useLanguage(language, isDrawn = true, isAnyText = false) {
  if (isDrawn && fontsInUse !== language + isAnyText) {
    const fonts = [...manifest.fonts[language], ...((isAnyText && manifest.lab?.chineseFonts) || [])];
    const [, ...files] = await Promise.all([loadPlayer(), ...fonts.map(([, name]) => once(name, () => asset(name)))]);
    fonts.forEach(([face], index) => wasm_bindgen.useFont(face, files[index]));
    wasm_bindgen.useLanguage(language);
    fontsInUse = language + isAnyText;
  }
  document.documentElement.lang = language;
  Object.assign(element("about"), { textContent: words("about"), hidden: false });
}

/**
 * @param {string} name of its asset
 * @returns {Promise<Loaded>}
 */
function loadStory(name) {
  return once(name, async () => {
    const [json] = await Promise.all([textAsset(name), loadPlayer()]);
    /** @type {Package} */
    const { images: packed, voice } = JSON.parse(json);
    const images = packed.map(({ url }) => make("img", { src: url }));
    await Promise.all(images.map((image) => image.decode()));
    return { story: new wasm_bindgen.Story(json), images, voiceLanguage: voice?.language ?? null };
  });
}

/**
 * @param {string} packed
 * @returns {Loaded}
 */
function linkedStory(packed) {
  return { story: wasm_bindgen.Story.linked(packed), images: [], voiceLanguage: null };
}
