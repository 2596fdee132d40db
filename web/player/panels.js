// A bet, a challenge and the reason for a wait, as HTML.

/**
 * @param {NonNullable<State["bet"]>} bet
 * @param {(choice: number) => void} answer
 */
function betParts({ question, choices, picked, right }, answer) {
  const choiceButton = (/** @type {string} */ text, /** @type {number} */ index) => {
    const [sign, className] = index === right ? ["✓ ", "right"] : index === picked ? ["✗ ", "wrong"] : ["", ""];
    return Object.assign(button(sign + text, () => picked === null && answer(index), className), { ariaDisabled: String(picked !== null) });
  };
  return [make("p", {}, make("b", {}, words("your-bet")), " ", ...styled(question)), make("div", { className: "choices" }, ...choices.map(choiceButton))];
}

/**
 * @param {NonNullable<State["why"]>} why
 * @param {() => void} close
 */
function whyParts({ title, subtitle, gate, rows, otherGates }, close) {
  const line = (/** @type {string[]} */ [name, value, note]) =>
    make("li", {}, make("span", {}, name), make("b", {}, value), note && make("small", {}, note));
  return [
    make("div", { className: "row" }, make("b", {}, title), button(words("close"), close, "link")),
    make("small", {}, subtitle),
    gate && make("p", { className: "refusal" }, make("b", {}, gate[0]), make("br"), gate[1]),
    make("ul", {}, ...rows.map(line)),
    otherGates.length > 0 && make("details", {}, make("summary", {}, words("other-gates")), make("ul", {}, ...otherGates.map(line))),
  ];
}

/** @param {NonNullable<State["challenge"]>} challenge */
function goalParts({ brief, goals }) {
  const goal = (/** @type {[string, boolean]} */ [text, isMet]) =>
    make("li", { className: isMet ? "pass" : "" }, make("span", { role: "img", ariaLabel: isMet ? words("met") : words("unmet") }, isMet ? "✓" : "○"), " ", text);
  return [make("p", {}, brief), make("ul", { ariaLabel: words("goals") }, ...goals.map(goal))];
}

/** One entry for each, so that damage to one costs no other. A browser may allow none. */
const progress = {
  /** @param {string} key */
  has(key) {
    try {
      return localStorage.getItem(`yarnscope-solved:${key}`) !== null;
    } catch {
      return false;
    }
  },
  /** @param {string} key */
  add(key) {
    try {
      localStorage.setItem(`yarnscope-solved:${key}`, "");
    } catch (error) {
      console.warn(error);
    }
  },
};
