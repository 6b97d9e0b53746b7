// Any game of a user's own: Python draws the grid, and this adds the HUD, the cards and the controls.

import { cardButton, showCards } from "../core/cards.js";
import { button, element, ICONS, icon, setText, show } from "../core/dom.js";
import { resumeNote } from "../core/key-line.js";
import { keyLabel } from "../core/keyboard.js";
import { Shell } from "../core/shell.js";
import { mountSheets } from "../renderers/canvas.js";
import { addControls } from "./controls.js";
import { makeOffers, makeTable } from "./table.js";

/** @param {Shell} shell */
function makeHeader(shell) {
  const score = element("b");
  const restart = button("og-key og-restart", "Restart", icon(ICONS.rotate));
  shell.clickToPress(restart, "restart");
  shell.onOption("keymap", ({ restart: [key] }) => {
    restart.title = key ? `Restart (${keyLabel(key)})` : "Restart";
  });
  show(restart, !shell.frame.watching);
  const box = element("div", { class: "og-score" }, "Score ", score);
  shell.onFrame(({ picture, table }) => {
    setText(score, picture.score);
    show(box, table?.showsScore ?? true);
  });
  const title = element("div", { class: "og-title" }, shell.frame.title);
  return element("div", { class: "og-header" }, title, ...makeTable(shell), box, restart);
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

/** @param {Shell} shell */
function makeCard(shell) {
  const [heading, score] = [element("strong"), element("span")];
  const go = cardButton(shell, button("og-go", ""));
  const card = element("div", { class: "og-card" }, element("div", {}, heading, score, resumeNote(shell), go));
  show(go, !shell.frame.watching);
  shell.onFrame(({ card: shown, picture, next }) => {
    if (!shown) return;
    const words = shown !== "over" ? "Resume" : next ? "Next puzzle" : "Play again";
    setText(heading, shown === "over" ? picture.ending : "Paused");
    setText(score, `Score ${picture.score}`);
    setText(go, words);
    go.setAttribute("aria-label", words);
  });
  return showCards(shell, { paused: card, over: card });
}

/** @param {import("../core/types.js").Mount} mount */
export default function ownGame(mount) {
  const shell = new Shell(mount);
  const { table } = shell.frame;
  const board = element("div", { class: "og-board" }, ...(table ? [] : makeCard(shell)));
  const controls = element("div", { class: "og-controls" });
  // The two classes keep MathJax from reading an author's dollar signs as a formula.
  shell.stage.append(
    element(
      "div",
      { class: "og-game tex2jax_ignore mathjax_ignore" },
      makeHeader(shell),
      board,
      makeHelp(shell),
      ...(table && !shell.frame.watching ? [makeOffers(shell)] : []),
      controls,
      ...(table ? shell.stage.querySelectorAll(".nbg-error") : []), // table.css gives it a place in this grid
    ),
  );
  const { grid: sheet } = mountSheets(shell, { grid: board });
  const grid = sheet.face.appendChild(element("div", { class: "og-grid", role: "img" }));
  shell.onFrame(({ picture }) => {
    const [rows, columns] = picture.size;
    grid.setAttribute("aria-label", `A grid of ${rows} rows and ${columns} columns`);
    shell.root.style.setProperty("--og-shape", `${columns / rows}`);
    sheet.place(grid, picture.grid);
  });
  addControls(shell, grid, controls);
}
