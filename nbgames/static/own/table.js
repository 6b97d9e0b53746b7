// Beside the board of a game for several: whose turn it is or who has won, the seats, and what a pause or the end offers.

import { cardButton } from "../core/cards.js";
import { button, element, icon, setText, show } from "../core/dom.js";
import { keyLabel } from "../core/keyboard.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {import("../core/types.js").Seat} Seat */

const ROBOT = "M5 9h14v10H5zM12 9V5M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2";
const CUP = "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4.5v1.5A3.5 3.5 0 0 0 8 11M16 6h3.5v1.5A3.5 3.5 0 0 1 16 11M12 14v5M8 20h8";

/**
 * A disc in a player's colour. A name that is no colour has none.
 * @param {HTMLElement} node
 * @param {Seat} [seat]
 */
function paintDisc(node, seat) {
  show(node, Boolean(seat?.color));
  node.style.background = seat?.color ?? "";
  return node;
}

/** @param {Seat} seat */
function makeSeat(seat) {
  const disc = paintDisc(element("i", { class: "og-disc" }), seat);
  const robot = seat.isAgent ? [element("span", { role: "img", "aria-label": "an agent" }, icon(ROBOT))] : [];
  const label = seat.label ? [element("span", { class: "og-label", dir: "auto" }, seat.label)] : [];
  const node = element("li", {}, disc, element("b", { dir: "auto" }, seat.name), ...robot, ...label);
  node.title = [seat.name, seat.label].filter(Boolean).join(": ");
  node.style.setProperty("--og-ink", seat.ink);
  return node;
}

/**
 * The parts of the header. A game for one has none.
 * @param {Shell} shell
 */
export function makeTable(shell) {
  if (!shell.frame.table) return [];
  const [disc, words] = [element("i", { class: "og-disc" }), element("strong")];
  const dots = element("span", { class: "og-dots", "aria-hidden": "true" }, element("i"), element("i"), element("i"));
  const cup = element("span", { class: "og-cup" }, icon(CUP));
  const paused = element("small", {}, "Paused");
  const turn = element("div", { class: "og-turn" }, disc, words, dots, paused, cup);
  const list = element("ul", { class: "og-seats", "aria-label": "Players" });
  let listed = "";
  shell.root.dataset.table = "";
  shell.root.style.setProperty("--og-seats", `${shell.frame.table.seats.length}`);
  shell.onFrame(({ table, status }) => {
    if (!table) return;
    const { seats, player } = table;
    const seat = seats.find(({ name }) => name === player);
    if (listed !== JSON.stringify(seats)) {
      listed = JSON.stringify(seats);
      list.replaceChildren(...seats.map(makeSeat));
    }
    for (const [index, node] of [...list.children].entries()) node.ariaCurrent = `${seats[index] === seat}`;
    paintDisc(disc, seat);
    setText(words, table.words);
    turn.title = table.words;
    show(dots, table.isThinking);
    show(paused, status === "paused");
    show(cup, status === "won");
    shell.root.style.setProperty("--og-mover", seat?.ink ?? "#ffffff");
  });
  return [turn, list];
}

/**
 * The buttons that other games have on their cards.
 * @param {Shell} shell
 */
export function makeOffers(shell) {
  const go = cardButton(shell, button("og-go", ""));
  // Tab stops at it, since moving for an agent has no key.
  const other = element("button", { class: "og-key", type: "button" });
  const node = element("div", { class: "og-offers" }, go, other);
  other.addEventListener("click", () => shell.press(other.dataset.offer ?? ""), { signal: shell.signal });
  shell.onFrame(({ table, card }) => {
    const offer = card && table?.offer;
    if (!offer && other === document.activeElement) shell.root.focus({ preventScroll: true });
    show(node, card !== null);
    show(other, Boolean(offer));
    if (!card || !table) return;
    const words = card === "over" ? "Play again" : table.hasFailed ? "Ask again" : "Resume";
    setText(go, words);
    go.setAttribute("aria-label", words);
    setText(other, offer === "swap" ? "Swap seats" : "Move for it");
    other.dataset.offer = offer ?? "";
    const [key] = shell.model.get("keymap").swap;
    const swap = `Play again with the seats swapped${key ? ` (${keyLabel(key)})` : ""}`;
    other.title = offer === "swap" ? swap : "Make this one move in the agent's place";
  });
  return node;
}
