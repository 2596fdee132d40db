// The parts of the page that show its own words.

/** @param {string} name */
function words(name) {
  return manifest.words[document.documentElement.lang][`page-${name}`];
}

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Does nothing for a language that the page lacks.
 * @param {string} language
 */
function setLanguage(language) {
  if (!Object.hasOwn(manifest.words, language)) return;
  document.documentElement.lang = language;
  for (const name of ["privacy", "about", "restart", "paste", "paste-label", "paste-send", "paste-cancel"]) {
    element(name).textContent = words(name);
  }
}

/** @param {string} text */
function showDialog(text) {
  element("dialog-text").textContent = text;
  /** @type {HTMLDialogElement} */ (element("dialog")).showModal();
}

/**
 * The first failure stays, since any others follow from it.
 * @param {string} message
 */
function showFailure(message) {
  if (!element("failure").hidden) return;
  element("failure").textContent = message.slice(0, 2000);
  element("loading").hidden = element("failure").hidden = false;
  element("restart").hidden = location.hash.length < 2;
  element("progress").hidden = true;
}
