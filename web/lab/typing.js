// A canvas brings neither a phone's keyboard nor an input method, so a real field takes the typing.

/** A phone tells of a Backspace only if there is something to delete. */
const FILLER = " ";
const EDITING_KEYS = ["Enter", "Escape", "Tab", "ArrowLeft", "ArrowRight", "Home", "End", "Delete"];

function listenToTyping() {
  const field = /** @type {HTMLInputElement} */ (element("lab-field"));
  const empty = () => {
    field.value = FILLER;
    field.classList.remove("composing");
  };
  const passOn = () => {
    if (!field.value.startsWith(FILLER)) tell({ pressed: "Backspace" });
    const typed = field.value.replace(/^ /, "");
    if (typed) tell({ typed });
    empty();
  };
  field.addEventListener("focus", empty);
  field.addEventListener("compositionstart", () => field.classList.add("composing"));
  field.addEventListener("compositionend", passOn);
  field.addEventListener("input", (event) => !(event instanceof InputEvent && event.isComposing) && passOn());
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || !EDITING_KEYS.includes(event.key)) return;
    event.preventDefault();
    tell({ pressed: event.key });
  });
  // Safari raises its keyboard only from within a touch, so there it takes a second tap.
  element("lab-canvas").addEventListener("pointerup", () => keepTyping(currentState?.isEditing ?? false));
}

/** @param {boolean} isEditing */
function keepTyping(isEditing) {
  const field = element("lab-field");
  if (isEditing) field.focus({ preventScroll: true });
  else if (document.activeElement === field) element("lab-canvas").focus({ preventScroll: true });
}
