// Any game of a user's own: Python draws the grid, and this adds the frame around it. Nothing lies on the board.

import { button, element, ICONS, icon, show } from "../core/dom.js";
import { keyLabel } from "../core/keyboard.js";
import { Shell } from "../core/shell.js";
import { mountSheets } from "../renderers/canvas.js";
import { addControls } from "./controls.js";
import { makeOffers, makeStanding } from "./standing.js";
import { makeSeats } from "./table.js";

const WIDE = 2.2; // columns to a row, from which a board is larger under the heading than beside it

/**
 * The style sheet shrinks its type until the longest word fits.
 * @param {string} title
 */
function makeTitle(title) {
  const pen = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
  pen.font = "800 20px system-ui, sans-serif";
  const ems = Math.max(1, ...title.split(" ").map((word) => pen.measureText(word).width / 20));
  const words = element("span", { dir: "auto", style: `--og-longest-word: ${ems}` }, title);
  return element("div", { class: "og-title" }, words);
}

/** @param {Shell} shell */
function makeHeader(shell) {
  const restart = button("og-key og-restart", "Restart", icon(ICONS.rotate), element("span", {}, "Restart"));
  shell.clickToPress(restart, "restart");
  shell.onOption("keymap", ({ restart: [key] }) => {
    restart.title = key ? `Restart (${keyLabel(key)})` : "Restart";
  });
  show(restart, !shell.frame.watching && !shell.frame.race);
  const line = element("div", { class: "og-line" }, makeStanding(shell), restart);
  return element("div", { class: "og-header" }, makeTitle(shell.frame.title), line, ...makeSeats(shell));
}

/** @param {Shell} shell */
function makeHelp(shell) {
  /** @type {string[]} */
  const paragraphs = shell.model
    .get("_setup")
    .help.split(/\n\s*\n/)
    .filter(Boolean);
  const attributes = { class: "og-help", role: "note", "aria-label": "How to play" };
  // A line that starts with a dash, a star or a number is an item of a list. Other line breaks are the editor's.
  const flowing = (/** @type {string} */ text) => text.replace(/\n(?!\s*([-*•]|\d+[.)]) )\s*/g, " ");
  const help = element("div", attributes, ...paragraphs.map((text) => element("p", {}, flowing(text))));
  show(help, paragraphs.length > 0);
  const scrolls = new ResizeObserver(() => {
    help.tabIndex = help.scrollHeight > help.clientHeight + 1 ? 0 : -1;
  });
  scrolls.observe(help);
  shell.signal.addEventListener("abort", () => scrolls.disconnect());
  return help;
}

/** @param {import("../core/types.js").Mount} mount */
export default function ownGame(mount) {
  const shell = new Shell(mount);
  const { watching, race } = shell.frame;
  const board = element("div", { class: "og-board" });
  const controls = element("div", { class: "og-controls" });
  // The two classes keep MathJax from reading an author's dollar signs as a formula.
  shell.stage.append(
    element(
      "div",
      { class: "og-game tex2jax_ignore mathjax_ignore" },
      makeHeader(shell),
      board,
      makeHelp(shell),
      ...(watching || race ? [] : [makeOffers(shell)]),
      controls,
      ...shell.stage.querySelectorAll(".nbg-error"), // own.css gives it a place in this grid
    ),
  );
  const { grid: sheet } = mountSheets(shell, { grid: board });
  const grid = sheet.face.appendChild(element("div", { class: "og-grid", role: "img" }));
  shell.onFrame(({ picture }) => {
    const [rows, columns] = picture.size;
    grid.setAttribute("aria-label", `A grid of ${rows} rows and ${columns} columns`);
    shell.root.style.setProperty("--og-rows", `${rows}`);
    shell.root.style.setProperty("--og-shape", `${columns / rows}`);
    shell.root.toggleAttribute("data-wide", columns >= WIDE * rows);
    sheet.place(grid, picture.grid);
  });
  shell.onLayout(() => shell.root.style.setProperty("--og-top", `${shell.stage.offsetTop}px`));
  addControls(shell, grid, controls);
}
