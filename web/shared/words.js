// The page's own words, and its one dialog.

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Manifest} */
const manifest = "document" in globalThis ? JSON.parse(element("manifest").textContent) : null;

/** @param {string} name */
function words(name) {
  return manifest.words[document.documentElement.lang][`page-${name}`];
}

/**
 * The page's language for a code or a locale, such as `zh-CN`, if it has one.
 * @param {string | null | undefined} locale
 */
function languageOf(locale) {
  const code = locale?.toLowerCase().split(/[-_]/)[0] ?? "";
  return Object.hasOwn(manifest.words, code) ? code : null;
}

/** @param {(string | Node)[]} contents */
function showDialog(...contents) {
  element("dialog-text").replaceChildren(...contents);
  /** @type {HTMLDialogElement} */ (element("dialog")).showModal();
}

function isLight() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "light" : matchMedia("(prefers-color-scheme: light)").matches;
}

function reducesMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {boolean} isWanted */
async function setFullScreen(isWanted) {
  if (isWanted === (document.fullscreenElement != null)) return;
  // A phone may have no full screen, and a frame may not be allowed it.
  await (isWanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
}
