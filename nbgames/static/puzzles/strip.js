// The strip of puzzles: their numbers, the title of the one that is up, Retry and Next.

import { element, ICONS, icon, setText, show } from "../core/dom.js";

/**
 * @typedef {object} Strip
 * @property {string[]} titles
 * @property {(number | null)[]} grades
 * @property {number[]} solved
 * @property {number[]} begun
 * @property {number} index
 * @property {boolean} hasNext
 * @property {string} [streak] only the puzzle of the day has one
 */

/**
 * @param {string} label
 * @param {string} drawing
 */
function tool(label, drawing) {
  const attributes = { class: "nbg-strip-tool", type: "button", "aria-label": label };
  return element("button", attributes, icon(drawing), element("span", {}, label));
}

/**
 * Tab stops at one number, and the arrows lead to the others, which may stand in a row or in a grid.
 * @param {KeyboardEvent} event
 */
function followArrow(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const all = [...(from.parentElement?.querySelectorAll("button") ?? [])];
  const line = /^Arrow(Up|Down)$/.test(event.key) ? all.filter((each) => each.offsetLeft === from.offsetLeft) : all;
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  line[line.indexOf(/** @type {HTMLButtonElement} */ (from)) + step]?.focus();
}

/** @param {import("./header.js").Header} header */
export function makeStrip({ ask, onState }) {
  const numbers = element("div", { class: "nbg-numbers", role: "group", "aria-label": "Puzzles" });
  const title = element("span", { class: "nbg-strip-title", dir: "auto" });
  const streak = element("span", { class: "nbg-streak" });
  const [retry, next] = [tool("Retry", ICONS.rotate_ccw), tool("Next", ICONS.right)];
  const node = element("div", { class: "nbg-strip" }, numbers, title, streak, retry, next);
  let current = 0;
  retry.addEventListener("click", () => ask({ do: "retry" }, retry));
  // The second click of a double one moves nothing, but it has taken the keys, which must go back to the game.
  next.addEventListener("click", ({ detail }) => ask(detail > 1 ? {} : { do: "next", index: current }, next));
  numbers.addEventListener("keydown", followArrow);

  /** @param {number} index */
  function number(index) {
    const node = element("button", { type: "button" }, `${index + 1}`, icon(ICONS.tick));
    node.addEventListener("click", () => ask({ do: "choose", index }, node));
    return node;
  }

  /** @param {Strip} strip */
  function update({ titles, grades, solved, begun, index, hasNext, streak: days = "" }) {
    if (numbers.children.length !== titles.length) numbers.replaceChildren(...titles.map((_, at) => number(at)));
    const buttons = [...numbers.querySelectorAll("button")];
    buttons.forEach((each, at) => {
      const mark = solved.includes(at) ? "solved" : begun.includes(at) && "begun";
      each.title = [`Puzzle ${at + 1}`, titles[at], mark].filter(Boolean).join(", ");
      each.setAttribute("aria-label", each.title);
      each.setAttribute("aria-current", `${at === index}`);
      each.toggleAttribute("data-solved", mark === "solved");
      each.toggleAttribute("data-begun", mark === "begun");
      each.toggleAttribute("data-harder", at > 0 && Number(grades[at]) > Number(grades[at - 1] ?? 5));
      each.tabIndex = at === index ? 0 : -1;
    });
    const words = [grades[index] && `Grade ${grades[index]}`, titles[index]].filter(Boolean);
    title.title = words.join(" · ");
    setText(title, days ? titles[index] : title.title);
    setText(streak, days);
    node.toggleAttribute("data-daily", days !== "");
    current = index;
    next.disabled = !hasNext;
    next.toggleAttribute("data-ready", hasNext && solved.includes(index));
    requestAnimationFrame(() => {
      const { offsetLeft, offsetWidth } = buttons[index];
      numbers.scrollLeft = offsetLeft - (numbers.clientWidth - offsetWidth) / 2;
    });
  }

  onState(({ strip }) => {
    show(node, strip !== null);
    if (strip) update(strip);
  });
  return node;
}
