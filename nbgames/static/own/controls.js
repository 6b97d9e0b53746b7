// The controls of a user's own game: its buttons, the pad, the pointer and the keys.

import { button, element, ICONS, icon } from "../core/dom.js";
import { addKeyLine, WAYS } from "../core/key-line.js";
import { keyLabel, repeatArrows } from "../core/keyboard.js";
import { Hand } from "./hand.js";
import { addOverlay } from "./overlay.js";
import { makePad } from "./pad.js";
import { Places } from "./places.js";
import { listenToPointer } from "./pointer.js";
import { listenToTyping } from "./typing.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {{move: string, label: string, arrow: boolean, key: string | null, legal: boolean, hinted: boolean}} Move */

/** @type {Record<string, string>} */
const ARROW_ICONS = { left: ICONS.left, right: ICONS.right, up: "M12 19V5M6 11l6-6 6 6", down: ICONS.soft_drop };

/**
 * A button for each arrow and for each move that is not played on the board.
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

/**
 * @param {import("./places.js").Controls & {buttons: Move[]}} picture
 * @returns {[string, string[]][]}
 */
function keyMeanings(picture) {
  const [{ buttons, targets }, { hasCells, hasArrows }] = [picture, new Places(picture)];
  const hasCursor = (hasCells || targets.length > 0) && !hasArrows;
  /** @type {[string, string[]][]} */
  const keyed = buttons.map(({ label, key }) => [label, key ? [key] : []]);
  return [["move", hasCursor || hasArrows ? WAYS : []], ["play", hasCursor ? ["play"] : []], ...keyed];
}

/**
 * How the keys play on the board, for a screen reader.
 * @param {Places} places
 */
function keyHelp({ hasCells, hasArrows, hasDrags, hasChoices, picture }) {
  if (!hasCells && !picture.forms.includes("shape")) return "";
  const cursor = `${hasArrows ? "Shift and the arrows" : "The arrows"} move a cursor.`;
  const enter = hasDrags ? "Enter picks a piece up, and puts it down." : "Enter plays there.";
  return `${cursor} ${enter}${hasChoices ? " Type a choice to play it there." : ""}`;
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} grid it lies over the board's cells
 * @param {HTMLElement} box where the buttons go
 */
export function addControls(shell, grid, box) {
  const hand = new Hand(shell);
  box.append(makePad(hand), ...makeButtons(shell));
  listenToPointer(hand, grid); // before the overlay, which shows what this finds under the pointer
  listenToTyping(hand);
  addOverlay(hand, grid);
  if (!shell.frame.watching)
    shell.onFrame(() => shell.root.setAttribute("aria-description", keyHelp(new Places(shell.frame.picture))));
  addKeyLine(shell, keyMeanings);
  repeatArrows(shell);
}
