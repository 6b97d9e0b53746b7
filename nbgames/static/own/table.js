// The seats of a game for several.

import { element, icon, show } from "../core/dom.js";

/** @typedef {import("../core/types.js").Seat} Seat */

const ROBOT = "M5 9h14v10H5zM12 9V5M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2";

/**
 * A disc in a player's colour. A name that is no colour has none.
 * @param {HTMLElement} node
 * @param {Seat} [seat]
 */
export function paintDisc(node, seat) {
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
 * A game for one has none.
 * @param {import("../core/shell.js").Shell} shell
 */
export function makeSeats(shell) {
  if (!shell.frame.table) return [];
  const list = element("ul", { class: "og-seats", "aria-label": "Players" });
  let listed = "";
  shell.root.dataset.table = "";
  shell.onFrame(({ table }) => {
    if (!table) return;
    const { seats, player } = table;
    if (listed !== JSON.stringify(seats)) {
      listed = JSON.stringify(seats);
      list.replaceChildren(...seats.map(makeSeat));
    }
    for (const [index, node] of [...list.children].entries()) node.ariaCurrent = `${seats[index].name === player}`;
  });
  return [list];
}
