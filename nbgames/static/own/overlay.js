// What lies over the board for the player alone: the cursor, where a piece can go, and what a click would play.

import { UNITS } from "./places.js";

/** @typedef {import("./places.js").Place} Place */
/** @typedef {[tag: string, attributes: Record<string, string | number>, text?: string]} Drawing */

const CELL =
  "m190 40h620a150 150 0 0 1 150 150v620a150 150 0 0 1-150 150h-620a150 150 0 0 1-150-150v-620a150 150 0 0 1 150-150Z";

/** @type {(choice: string) => string} what stands in the cell of a refused choice; a word has no room there */
const crossed = (choice) => (choice.length === 1 || choice.length === 2 ? choice : "×");

/** @param {Drawing} drawing */
function draw([tag, attributes, text = ""]) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.textContent = text;
  return node;
}

/**
 * @param {import("./hand.js").Hand} hand
 * @returns {Drawing[]}
 */
function drawings({ places, cursor, held, hovered, typed, refused, isActive, canPlay, shell }) {
  /** @type {(cell: number, offset: number) => number[]} */
  const point = (cell, offset) => places.rowAndColumn(cell).map((along) => (along + offset) * UNITS);

  /** @type {(place: Place | null, name: string) => Drawing[]} */
  function outline(place, name) {
    if (typeof place === "number") return [["path", { class: name, d: `M${point(place, 0).reverse()}${CELL}` }]];
    const shapes = place ? places.shapes(place) : [];
    return shapes.map(({ path, width }, index) => [
      "path",
      { class: name, d: path, ...(width && { "stroke-width": width }), "data-top": `${index === shapes.length - 1}` },
    ]);
  }

  /** @type {(cell: number, name: string) => Drawing} */
  function dot(cell, name) {
    const [cy, cx] = point(cell, 0.5);
    return ["circle", { class: name, cx, cy, r: 0.15 * UNITS }];
  }

  /** @type {(cell: number, text: string, name: string) => Drawing} */
  function words(cell, text, name) {
    const [y, x] = point(cell, 0.5);
    return ["text", { class: name, x, y }, text];
  }

  if (!isActive) return [];
  const ends = places.dragsFrom(held ?? hovered ?? cursor);
  const isOffered = (/** @type {Place} */ place) =>
    places.plays(place) || [...places.dragsFrom(place), ...places.choicesAt(place)].length > 0;
  const isEnd = held !== null && ends.some((end) => end === hovered);
  const lit = canPlay && hovered !== null && isOffered(hovered) ? hovered : null;
  // A finger has lifted by now, so its shape glows on until Python has answered.
  const sent = shell.unheard.findLast(({ type }) => type === "move")?.move ?? null;
  return [
    ...(isEnd ? outline(hovered, "og-aimed") : outline(lit ?? sent, "og-glow")),
    ...outline(held, "og-held"),
    ...ends.map((end) => dot(end, held === null ? "og-end og-faint" : "og-end")),
    ...outline(cursor, "og-shade"),
    ...outline(cursor, "og-cursor"),
    ...(typed && typeof cursor === "number" ? [words(cursor, `${typed.slice(-3)}…`, "og-typed")] : []),
    ...(refused ? [...outline(refused.cell, "og-refused"), words(refused.cell, crossed(refused.typed), "og-no")] : []),
  ];
}

/**
 * @param {import("./hand.js").Hand} hand
 * @param {HTMLElement} grid
 */
export function addOverlay(hand, grid) {
  const overlay = draw(["svg", { class: "og-targets", preserveAspectRatio: "none", "aria-hidden": "true" }]);
  let shown = "";
  grid.append(overlay);
  hand.onChange(() => {
    const [box, all] = [`0 0 ${hand.places.columns * UNITS} ${hand.places.rows * UNITS}`, drawings(hand)];
    if (shown === JSON.stringify([box, all])) return;
    shown = JSON.stringify([box, all]);
    overlay.setAttribute("viewBox", box);
    overlay.replaceChildren(...all.map(draw));
  });
}
