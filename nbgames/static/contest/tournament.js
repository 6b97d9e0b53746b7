// A tournament: the tables that Python has written, and under the cross-table the games of one pairing.

import { element } from "../core/dom.js";
import { guardKeys } from "../core/guard.js";
import { hideStill } from "../core/host.js";
import { crossTable } from "./cross-table.js";
import { gamesPanel } from "./games.js";

/**
 * Makes a button of the number of games that an error has cost, which shows the first of them.
 * @param {HTMLElement} cell
 * @param {(row: number, column: number, game: number) => void} open
 */
function offerGame(cell, open) {
  const [row, column, game] = (cell.dataset.first ?? "").split(" ").map(Number);
  const watch = element("button", { type: "button", title: "Watch the first of them" }, ...cell.childNodes);
  watch.addEventListener("click", () => open(row, column, game));
  cell.append(watch);
}

/** @param {import("../core/types.js").Mount} mount */
export default function tournament({ model, el, signal }) {
  const root = element("div", { class: "nbg-tournament", role: "group", "aria-label": "A tournament" });
  root.innerHTML = model.get("_tables"); // widgets/tournament/tables.py has escaped all of a user's text
  const games = gamesPanel(model, signal);
  const table = crossTable(root, signal, games.open);
  root.firstElementChild?.after(games.node);
  for (const cell of root.querySelectorAll("td")) if (cell.dataset.first) offerGame(cell, games.open);

  const follow = () => table.mark(model.get("_pairing"));
  model.on("change:_pairing", follow);
  follow();
  guardKeys(root, signal, table.keyDown);
  el.append(root);
  hideStill(el, model.get("_id"), signal);
}
