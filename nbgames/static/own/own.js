// Any game of a user's own: Python draws the grid, and this adds the HUD, the cards and the controls.

import { cardButton, showCards } from "../core/cards.js";
import { button, element, ICONS, icon, setText, show } from "../core/dom.js";
import { addKeyLine, resumeNote, WAYS } from "../core/key-line.js";
import { keyLabel, repeatArrows } from "../core/keyboard.js";
import { Shell } from "../core/shell.js";
import { mountSheets } from "../renderers/canvas.js";
import { listenToPointer } from "./pointer.js";
import { makeOffers, makeTable } from "./table.js";

/** @typedef {{move: string, label: string, arrow: boolean, key: string | null, legal: boolean, hinted: boolean}} Move */

/** @type {Record<string, string>} */
const ARROW_ICONS = { left: ICONS.left, right: ICONS.right, up: "M12 19V5M6 11l6-6 6 6", down: ICONS.soft_drop };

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

/**
 * A button for each arrow and for each other move that is no cell.
 * @param {Shell} shell
 */
function makeButtons(shell) {
  const arrows = element("div", { class: "og-arrows" });
  const others = element("div", { class: "og-buttons" });
  /** @type {HTMLButtonElement[]} */
  let nodes = [];
  let listed = "";

  /** @param {Move} move */
  function make({ move, label, arrow, key }) {
    const node = button("og-key", label, arrow ? icon(ARROW_ICONS[label]) : label);
    const play = (/** @type {MouseEvent} */ { detail }) => shell.input("move", { move, clicks: detail });
    if (!arrow) {
      const [shortcut] = (key && shell.model.get("keymap")[key]) || [];
      if (shortcut) node.title = `Key ${keyLabel(shortcut)}`;
      else node.tabIndex = 0; // Tab must reach it
      node.addEventListener("click", play);
      return others.appendChild(node);
    }
    node.style.gridArea = label;
    // Among several players it needs the click's count, and must not repeat.
    if (shell.frame.table) node.addEventListener("click", play);
    else shell.holdToPress(node, label); // not on a click, which a browser drops just after a swipe
    return arrows.appendChild(node);
  }

  // A move that aims at no cell is marked on its button, so a review and a replay with values show the buttons too.
  const { watching, replay } = shell.frame;
  const isShown = !watching || replay?.verdict || JSON.parse(shell.model.get("_commentary"))?.values;
  arrows.inert = others.inert = watching;
  shell.onFrame(({ picture, status, replay }) => {
    /** @type {Move[]} */
    const moves = isShown ? picture.buttons : [];
    const legend = moves.some(({ hinted }) => hinted) ? [] : (replay?.verdict?.legend ?? []);
    const list = JSON.stringify(moves.map(({ move }) => move));
    if (list !== listed) {
      listed = list;
      for (const node of nodes) node.remove();
      nodes = moves.map(make);
    }
    for (const [index, { move, legal, hinted }] of moves.entries()) {
      nodes[index].setAttribute("aria-disabled", `${!legal || status !== "playing"}`);
      nodes[index].toggleAttribute("data-hinted", hinted);
      const mark = legend.find(({ action }) => action === move);
      nodes[index].toggleAttribute("data-marked", mark !== undefined);
      nodes[index].dataset.sign = mark?.sign ?? "";
      nodes[index].style.setProperty("--og-mark", mark?.color ?? null);
    }
  });
  return [others, arrows];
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

/**
 * @param {{buttons: Move[], hasCells: boolean, hasArrows: boolean, targets: unknown[]}} picture
 * @returns {[string, string[]][]}
 */
function keyMeanings({ buttons, hasCells, hasArrows, targets }) {
  const hasCursor = (hasCells || targets.length > 0) && !hasArrows;
  /** @type {[string, string[]][]} */
  const keyed = buttons.map(({ label, key }) => [label, key ? [key] : []]);
  return [["move", hasCursor || hasArrows ? WAYS : []], ["play", hasCursor ? ["play"] : []], ...keyed];
}

/** @param {import("../core/types.js").Mount} mount */
export default function ownGame(mount) {
  const shell = new Shell(mount);
  const { table } = shell.frame;
  const board = element("div", { class: "og-board" }, ...(table ? [] : makeCard(shell)));
  const controls = element("div", { class: "og-controls" }, ...makeButtons(shell));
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
  listenToPointer(shell, grid);
  addKeyLine(shell, keyMeanings);
  repeatArrows(shell);
}
