// The panels of the pieces to come and of the piece that is held.

import { element, setText, show } from "../core/dom.js";
import { keysOf } from "../core/pad.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {{kind: string, cells: [number, number][]}} Piece */

/**
 * @param {Piece} piece
 * @param {{colors: Record<string, string>, patterns: boolean}} picture
 */
function drawn({ kind, cells }, { colors, patterns }) {
  const block = (/** @type {[number, number]} */ [row, column]) =>
    element("i", { style: `grid-area: ${row + 1} / ${column + 1}` }, patterns ? kind : "");
  const node = element("div", { class: "wl-piece" }, ...cells.map(block));
  node.style.setProperty("--color", colors[kind]);
  return element("div", { class: "wl-slot" }, node);
}

/**
 * Calls `draw` whenever what `part` takes from the picture has changed, or the look of the blocks has.
 * @param {Shell} shell
 * @param {string} part
 * @param {(picture: any) => void} draw
 */
function follow(shell, part, draw) {
  let shown = "";
  shell.onFrame(({ picture }) => {
    const now = JSON.stringify([picture[part], picture.colors, picture.patterns]);
    if (now !== shown) draw(picture);
    shown = now;
  });
}

/**
 * @param {Shell} shell
 * @param {boolean} captioned
 */
export function comingPanel(shell, captioned) {
  const panel = element("div", { class: "wl-panel wl-next", role: "img" });
  const caption = captioned ? [element("div", { class: "wl-caption" }, "NEXT")] : [];
  follow(shell, "coming", (picture) => {
    /** @type {Piece[]} */
    const coming = picture.coming;
    show(panel, coming.length > 0);
    panel.replaceChildren(...caption, ...coming.map((piece) => drawn(piece, picture)));
    panel.ariaLabel = `Next piece${coming.length > 1 ? "s" : ""}: ${coming.map(({ kind }) => kind).join(", ")}`;
  });
  return panel;
}

/** @param {Shell} shell */
export function heldPanel(shell) {
  const panel = element("div", { class: "wl-panel wl-held", role: "img" });
  const caption = element("div", { class: "wl-caption" }, "HOLD");
  const advice = element("div", { class: "wl-advice" });
  follow(shell, "held", (picture) => {
    const { held } = picture;
    show(panel, held !== null);
    if (held === null) return;
    panel.replaceChildren(caption, drawn(held, picture), advice);
    panel.toggleAttribute("data-used", !held.can);
    panel.ariaLabel = `Held piece: ${held.kind ?? "none"}`;
  });
  shell.onFrame(({ picture: { hint, piece, colors }, watching }) => {
    panel.toggleAttribute("data-hinted", hint.hold);
    show(advice, hint.hold);
    if (!hint.hold) return;
    const key = watching || shell.touch ? "" : keysOf(shell, "/", "hold");
    setText(advice, key ? `Hold it (${key})` : "Hold it");
    panel.style.setProperty("--wl-hint", colors[piece.kind]);
  });
  return panel;
}
