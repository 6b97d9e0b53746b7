// The cross-table as a grid: one stop for Tab, arrows between its pairings, and a click or Enter to open one.

import { setText } from "../core/dom.js";

const CELLS = ".nbg-pairing, .nbg-self";
const HINT = "Each row has its points against each column. Click a pairing to watch it.";
/** @type {Record<string, number[]>} */
const STEPS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-10, 0],
  PageDown: [10, 0],
};

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {(row: number, column: number, game: number) => void} open
 */
export function crossTable(root, signal, open) {
  const table = /** @type {HTMLTableElement} */ (root.querySelector(".nbg-cross table"));
  const caption = /** @type {HTMLElement} */ (root.querySelector(".nbg-pointed"));
  const rows = [...table.tBodies[0].rows];
  const cells = rows.map((row) => [.../** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll(CELLS))]);
  const columns = table.querySelectorAll(".nbg-opponent");
  /** @type {Map<EventTarget | null, [number, number]>} */
  const places = new Map(cells.flatMap((line, row) => line.map((cell, column) => [cell, [row, column]])));
  let stop = cells[0][1];

  table.setAttribute("role", "grid");
  for (const cell of cells.flat()) {
    cell.tabIndex = cell === stop ? 0 : -1;
    if (cell.title) cell.setAttribute("aria-label", cell.title);
  }

  /**
   * Picks out a cell's row and column, and says its score in words.
   * @param {EventTarget | null} target
   */
  function point(target) {
    const [row, column] = places.get(target) ?? [-1, -1];
    for (const [number, each] of rows.entries()) each.classList.toggle("nbg-lit", number === row);
    for (const [number, each] of columns.entries()) each.classList.toggle("nbg-lit", number % rows.length === column);
    setText(caption, cells[row]?.[column].title || HINT);
  }

  /** @param {EventTarget | null} target */
  function choose(target) {
    const [row, column] = places.get(target) ?? [0, 0];
    if (row !== column) open(row, column, 0);
  }

  /** @param {FocusEvent} event */
  function focused({ target }) {
    if (!places.has(target)) return;
    stop.tabIndex = -1;
    stop = /** @type {HTMLElement} */ (target);
    stop.tabIndex = 0;
    point(stop);
  }

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    const place = places.get(event.target);
    if (!place) return;
    if (event.key === "Enter" || event.key === " ") {
      choose(event.target);
    } else if (Object.hasOwn(STEPS, event.key)) {
      const [row, column] = STEPS[event.key].map((by, i) => Math.max(0, Math.min(rows.length - 1, place[i] + by)));
      cells[row][column].focus({ preventScroll: true });
      cells[row][column].scrollIntoView({ block: "nearest", inline: "nearest" });
    } else return;
    event.preventDefault();
  }

  /** @param {{row: number, column: number} | null} pairing the one whose games are shown */
  function mark(pairing) {
    table.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    if (pairing) cells[pairing.row][pairing.column].setAttribute("aria-selected", "true");
  }

  table.addEventListener("click", ({ target }) => choose(target), { signal });
  table.addEventListener("pointerover", ({ target }) => point(target), { signal });
  table.addEventListener("pointerleave", () => point(document.activeElement), { signal });
  table.addEventListener("focusin", focused, { signal });
  table.addEventListener("focusout", () => point(null), { signal });
  point(null);
  return { keyDown, mark };
}
