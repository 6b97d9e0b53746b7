// A game's goal: what it asks, how things stand, the pieces to come, and confetti for a win.

import { element, setText, show } from "./dom.js";

/** @typedef {import("./shell.js").Shell} Shell */
/** @typedef {import("./types.js").Piece} Piece */

const WIDE = 720; // pixels of width from which the goal stands beside the picture, and not above it
const CONFETTI = 70;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/** @param {Piece} piece */
function drawn({ name, cells, blocks, sign }) {
  const [rows, columns] = [0, 1].map((axis) => 1 + Math.max(...cells.map((cell) => cell[axis])));
  const parts = cells.map(([row, column], index) => {
    const [fill, label, ink] = blocks[index];
    const block = svg("g", { transform: `translate(${column} ${row})` });
    block.append(svg("rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92, rx: 0.13, fill }));
    if (sign) {
      const transform = "translate(0.24 0.24) scale(0.14)";
      block.append(svg("polygon", { points: sign.points.join(" "), fill: sign.color, transform }));
    }
    const size = sign ? Math.min(0.52, 1.4 / label.length) : 0.68;
    block.append(svg("text", { x: sign ? 0.54 : 0.5, y: sign ? 0.82 : 0.74, "font-size": size, fill: ink }, label));
    return block;
  });
  const style = `--columns: ${columns}; --rows: ${rows}`;
  return svg("svg", { viewBox: `0 0 ${columns} ${rows}`, style, role: "img", "aria-label": name }, ...parts);
}

/**
 * @param {string} words
 * @param {number | null | undefined} share how much of it is done, if that can be said
 */
function figure(words, share) {
  const node = element("li", {}, words[0].toUpperCase() + words.slice(1));
  if (typeof share === "number") node.append(element("i", { style: `--share: ${100 * share}%` }));
  return node;
}

/** @param {Shell} shell */
export function throwConfetti({ stage, size: { width, height } }) {
  const layer = stage.appendChild(element("div", { class: "nbg-confetti", "aria-hidden": "true" }));
  const flights = Array.from({ length: CONFETTI }, (_, index) => {
    const [across, up, turn] = [(Math.random() - 0.5) * Math.min(width, 760), Math.random(), Math.random() * 900];
    const at = (/** @type {number} */ share, /** @type {number} */ y) =>
      `translate(${across * share}px, ${y}px) rotate(${turn * share}deg) rotateX(${2 * turn * share}deg)`;
    const path = [
      { transform: at(0, 0), easing: "cubic-bezier(0.1, 0.8, 0.4, 1)" },
      { transform: at(0.7, -height * (0.1 + 0.42 * up)), opacity: 1, offset: 0.28, easing: "ease-in" },
      { transform: at(1, height * 0.5), opacity: 0 },
    ];
    const scrap = layer.appendChild(element("i", { style: `background: var(--nbg-confetti-${index % 4})` }));
    return scrap.animate(path, { duration: 1500 + 900 * Math.random(), fill: "both" }).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}

/**
 * @param {Shell} shell
 * @returns {HTMLElement} the panel, which is hidden while the game has no goal
 */
export function goalPanel(shell) {
  const { root } = shell;
  const [heading, text, figures] = [element("strong"), element("p"), element("ul")];
  const pieces = element("div", { class: "nbg-coming", role: "group", "aria-label": "Pieces to come" });
  const card = element("div", {}, heading, text, figures, pieces);
  const node = element("section", { class: "nbg-goal", "aria-label": "Goal", hidden: "" }, card);
  let [shown, width, celebrated] = ["", 0, shell.frame.card === "over"];

  function place() {
    const where = root.offsetWidth >= WIDE || root.matches("[data-short]") ? "beside" : "above";
    if (root.offsetWidth !== width) card.style.minHeight = "";
    width = root.offsetWidth;
    if (node.hidden) delete root.dataset.goal;
    else if (root.dataset.goal !== where) root.dataset.goal = where;
  }

  shell.onFrame(({ goal, card: up, status, table }) => {
    const won = up === "over" && status === "won";
    const isAgents = table?.seats.some(({ name, isAgent }) => isAgent && name === table.player);
    if (won && !isAgents && !celebrated && !shell.reducedMotion && shell.onScreen) throwConfetti(shell);
    celebrated = won;
    const now = JSON.stringify([goal, up === "over" && status]);
    if (now === shown) return;
    shown = now;
    if (node.hidden === Boolean(goal)) {
      show(node, Boolean(goal));
      place();
    }
    if (!goal) return;
    // Above the picture it never shrinks, or the board would move as the pieces run out.
    if (root.dataset.goal === "above") card.style.minHeight = `${card.offsetHeight}px`;
    node.dataset.result = up === "over" ? status : "";
    setText(heading, won ? "Goal reached" : up === "over" ? "Goal missed" : "Goal");
    setText(text, goal.text);
    figures.replaceChildren(...goal.figures.map((words, index) => figure(words, goal.shares[index])));
    pieces.replaceChildren(element("span", {}, "Then"), ...goal.pieces.map(drawn), goal.more ? `+${goal.more}` : "");
    show(pieces, goal.pieces.length > 0 && up !== "over");
  });
  // Not within the observer's own round, in which another size would be an error.
  shell.onLayout(() => node.hidden || requestAnimationFrame(place));
  return node;
}
