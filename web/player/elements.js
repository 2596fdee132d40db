// Making elements. Whatever comes from a story or a link goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string | null | false | undefined)[]} children
 */
function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children.filter((child) => child !== null && child !== false && child !== undefined));
  return made;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
function button(text, onclick, className = "") {
  return make("button", { onclick, className }, text);
}

/**
 * What is not read yet keeps its room, so that no word moves.
 * @param {Pieces} pieces
 */
function styled(pieces, readUnits = Infinity) {
  return pieces.map(([text, isBold, colour]) => {
    const read = Math.max(0, readUnits);
    readUnits -= text.length;
    const piece = make(isBold ? "b" : "span", {}, text.slice(0, read), read < text.length && make("span", { className: "unread" }, text.slice(read)));
    piece.style.color = colour ?? "";
    return piece;
  });
}

/** @type {WeakMap<Element, string>} */
const filledWith = new WeakMap();

/**
 * Makes an element's children anew whenever `key` has changed. The keyboard stays at the same control.
 * @param {HTMLElement} parent
 * @param {unknown} key
 * @param {() => (Node | string | null | false | undefined)[]} children
 */
function fill(parent, key, children) {
  const json = JSON.stringify([document.documentElement.lang, key]);
  if (filledWith.get(parent) === json) return;
  filledWith.set(parent, json);
  const controls = () => [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("button, a, select, summary"))];
  const focused = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...make("div", {}, ...children()).childNodes);
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
}

let noticeTimer = 0;

/**
 * @param {unknown} notice a sentence, or an error
 * @param {boolean} stays
 */
function notify(notice, stays = false) {
  element("notice").textContent = (notice instanceof Error ? notice.message : String(notice)).slice(0, 600);
  clearTimeout(noticeTimer);
  if (!stays) noticeTimer = setTimeout(() => (element("notice").textContent = ""), 6000);
}
