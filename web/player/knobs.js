// Sliders, and numbers in the prose that can be dragged.

/** How far a finger must go sideways before it is not scrolling. */
const SIDEWAYS_PX = 8;
const PX_A_STOP = 8;

/** @typedef {(stop: number, isHeld: boolean) => void} Turn */

/**
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
function isSideways(from, to) {
  return Math.abs(to.clientX - from.clientX) > SIDEWAYS_PX + 2 * Math.abs(to.clientY - from.clientY);
}

/**
 * A mouse takes hold at once, and a finger only by a tap or by moving sideways.
 * @param {HTMLElement} handle
 * @param {(from: PointerEvent) => (to: PointerEvent) => number} stopsFrom
 * @param {Turn} turn
 */
function makeDraggable(handle, stopsFrom, turn) {
  /** @type {{from: PointerEvent, stopAt: (to: PointerEvent) => number, isHeld: boolean} | null} */
  let drag = null;
  handle.onpointerdown = (from) => {
    if (from.button !== 0) return;
    drag = { from, stopAt: stopsFrom(from), isHeld: from.pointerType === "mouse" };
    handle.setPointerCapture(from.pointerId);
    if (drag.isHeld) turn(drag.stopAt(from), true);
  };
  handle.onpointermove = (to) => {
    if (drag && (drag.isHeld ||= isSideways(drag.from, to))) turn(drag.stopAt(to), true);
  };
  handle.onpointerup = (to) => {
    if (drag && (drag.isHeld || Math.abs(to.clientY - drag.from.clientY) < SIDEWAYS_PX)) turn(drag.stopAt(to), false);
    drag = null;
  };
  handle.onpointercancel = () => (drag = null);
}

/**
 * The rail takes the pointer, since a browser's own slider jumps under a finger that only scrolls.
 * @param {Knob} knob
 * @param {Turn} turn
 */
function sliderOf(knob, turn) {
  const last = knob.stops.length - 1;
  const input = make("input", { type: "range", min: "0", max: String(last), ariaLabel: knob.label });
  input.oninput = () => turn(input.valueAsNumber, false);
  const [least, most] = knob.ends.map((end) => make("small", {}, end));
  const rail = make("div", { className: "rail", onclick: () => input.focus({ preventScroll: true }) }, least, input, most);
  const stopAt = (/** @type {PointerEvent} */ { clientX }) => {
    const { left, width } = input.getBoundingClientRect();
    return Math.round(((clientX - left - 10) / (width - 20)) * last);
  };
  makeDraggable(rail, () => stopAt, turn);
  return make("div", { className: "knob", title: knob.help }, make("code", {}, knob.label), rail, make("b"));
}

/**
 * @param {Element} slider
 * @param {Knob} knob
 */
function showKnob(slider, { stop, shown }) {
  const [input, value] = [slider.querySelector("input"), slider.lastElementChild];
  if (!input || !value || value.textContent === shown) return;
  Object.assign(input, { value: stop, ariaValueText: shown });
  value.textContent = shown;
}

/**
 * @param {HTMLElement} number
 * @param {() => Knob} knob
 * @param {Turn} turn
 */
function makeNumberDraggable(number, knob, turn) {
  Object.assign(number, { tabIndex: 0, role: "slider", ariaLabel: knob().label, title: knob().help });
  Object.assign(number, { ariaValueMin: knob().stops[0], ariaValueMax: knob().stops.at(-1) });
  const stopsFrom = (/** @type {PointerEvent} */ from) => {
    const { stop, stops } = knob();
    const pitchPx = Math.max(PX_A_STOP, 120 / stops.length);
    return (/** @type {PointerEvent} */ to) => stop + Math.round((to.clientX - from.clientX) / pitchPx);
  };
  makeDraggable(number, stopsFrom, turn);
  number.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    turn(knob().stop + step, false);
  };
}
