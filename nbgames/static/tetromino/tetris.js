// Tetris: the HUD round a well that is seen straight on.

import { cardButton, showCards } from "../core/cards.js";
import { button, element, setText, show } from "../core/dom.js";
import { addPad, keysOf } from "../core/pad.js";
import { Shell } from "../core/shell.js";
import { steer } from "../core/steering.js";
import { mountScene } from "../renderers/three.js";
import { makeWell, wellCorners, withPiece } from "./well.js";

const CORNERS = wellCorners(0.3, 0);
const GAP = 8;
/** @type {Record<string, string>} */
const HEADINGS = { goal_reached: "GOAL REACHED", out_of_moves: "OUT OF PIECES" };

/** @param {Shell} shell */
function helpText(shell) {
  const keys = (/** @type {string} */ action) => keysOf(shell, "/", action).toUpperCase();
  return [
    `${keysOf(shell, "/", "left", "right").replace("←/→", "←→")} Move`,
    `${keys("soft_drop")} Soft drop`,
    `${keys("rotate")} Rotate`,
    `${keys("hard_drop")} Hard drop`,
    `${keys("pause")} Pause`,
  ].join("  |  ");
}

/** @param {Shell} shell */
function addFigures(shell) {
  const panel = element("div", { class: "tt-panel tt-figures" }, element("div", { class: "tt-title" }, "TETRIS"));
  for (const name of ["score", "level", "lines"]) {
    const value = element("b");
    panel.append(element("div", { class: "tt-figure" }, element("span", {}, name.toUpperCase()), " ", value));
    shell.onFrame(({ picture }) => setText(value, `${picture[name]}`));
  }
  return panel;
}

/** @param {Shell} shell */
function addPreview(shell) {
  const piece = element("div", { class: "tt-piece" });
  const panel = element("div", { class: "tt-panel tt-next", role: "img" }, piece);
  let shown = "";
  shell.onFrame(({ picture: { next, next_color: color, patterns } }) => {
    show(panel, next !== null);
    if (next === null || shown === `${next.kind}${color}${patterns}`) return;
    shown = `${next.kind}${color}${patterns}`;
    /** @type {[number, number][]} */
    const cells = next.cells;
    const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
    const block = (/** @type {[number, number]} */ [row, column]) =>
      element("i", { style: `grid-area: ${row - top + 1} / ${column - left + 1}` }, patterns ? next.kind : "");
    piece.replaceChildren(...cells.map(block));
    piece.style.setProperty("--color", color);
    panel.setAttribute("aria-label", `Next piece: ${next.kind}`);
  });
  return panel;
}

/** @param {Shell} shell */
function addSigns(shell) {
  const paused = element("div", { class: "tt-sign tt-paused" }, "PAUSED");
  const score = element("div", { class: "tt-final" });
  const restart = cardButton(shell, button("tt-restart", "RESTART", "RESTART"));
  const heading = element("div", { class: "tt-heading" });
  const over = element("div", { class: "tt-sign tt-over" }, heading, score, restart);
  show(restart, !shell.frame.watching);
  shell.onFrame(({ picture, next }) => {
    setText(heading, HEADINGS[picture.end_reason] ?? "GAME OVER");
    setText(score, `Final Score: ${picture.score}`);
    setText(restart, next ? "NEXT PUZZLE" : "RESTART");
    restart.setAttribute("aria-label", restart.textContent);
  });
  return showCards(shell, { paused, over });
}

/** @param {import("../core/types.js").Mount} mount */
export default function tetris(mount) {
  const shell = new Shell(mount);
  const figures = addFigures(shell);
  const preview = addPreview(shell);
  const help = element("div", { class: "tt-help" });
  shell.onOption("keymap", () => setText(help, helpText(shell)));
  shell.stage.append(figures, preview, help, ...addSigns(shell));
  addPad(shell);
  steer(shell, withPiece);
  mountScene(shell, makeWell, (view) => {
    const { width, height } = shell.size;
    const beside = figures.offsetWidth < width / 3;
    const x = (beside ? figures.offsetLeft + figures.offsetWidth : 0) + GAP;
    const y = (beside ? 0 : figures.offsetTop + figures.offsetHeight) + GAP / 2;
    const bottom = (help.offsetHeight > 0 ? help.offsetTop : height) - GAP;
    view.frame(CORNERS, { x, y, width: width - 2 * x, height: bottom - y });
  });
}
