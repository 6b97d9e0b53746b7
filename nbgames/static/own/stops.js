// Where the arrows lead the cursor.

/** @typedef {import("./places.js").Place} Place */
/** @typedef {import("./places.js").Places} Places */
/** @typedef {{place: Place, x: number, y: number, side: number}} Stop its middle and its shorter side, in cells */

const HAIR = 0.001;

/** @type {(place: Place, box: number[]) => Stop} */
function stop(place, [x, y, width, height]) {
  return { place, x: x + width / 2, y: y + height / 2, side: Math.min(width, height) };
}

/**
 * Every cell is a stop, legal or not, so that the same keys always lead to the same cell. But where a game has only
 * shapes and clicks, its grid may mean nothing, and the stops are the legal moves.
 * @param {Places} places
 */
export function stopsOf(places) {
  const { targets, clickable, faces } = places.picture;
  const cells = targets.length === 0 || places.hasDrags || places.hasChoices ? [...faces.keys()] : clickable;
  const shapes = new Map(targets.flatMap(({ move, box }) => (move && box ? [[move, stop(move, box)]] : [])));
  return [...shapes.values(), ...cells.map((cell) => stop(cell, [...places.rowAndColumn(cell).reverse(), 1, 1]))];
}

/**
 * @param {Stop[]} stops
 * @param {{x: number, y: number}} point
 * @returns {Stop | undefined}
 */
export function nearest(stops, { x, y }) {
  const distance = (/** @type {Stop} */ each) => Math.hypot(each.x - x, each.y - y);
  return stops.reduce((best, each) => (distance(each) < distance(best) ? each : best), stops[0]);
}

/**
 * The stops as one would read them. A row takes in all whose middle is at the height of its first.
 * @param {Stop[]} stops
 */
function inRows(stops) {
  /** @type {Stop[][]} */
  const rows = [];
  let floor = -Infinity;
  for (const each of stops.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    if (each.y > floor) {
      rows.push([]);
      floor = each.y + each.side / 3 + HAIR;
    }
    rows[rows.length - 1].push(each);
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x));
}

/**
 * The next stop, which past an edge is at the other edge. Among shapes, left and right go on into the next row, so
 * that none is out of reach.
 * @param {Stop[]} stops
 * @param {Stop} from one of them
 * @param {number[]} way rows down and columns across
 */
export function step(stops, from, [down, across]) {
  const rows = inRows(stops);
  const number = rows.findIndex((row) => row.includes(from));
  if (across) {
    const line = stops.some(({ place }) => typeof place === "string") ? rows.flat() : rows[number];
    return line[(line.indexOf(from) + across + line.length) % line.length];
  }
  if (rows.length === 1) return from;
  const x = from.x + down * HAIR; // between two that are as near, up takes back what down did
  const row = rows[(number + down + rows.length) % rows.length];
  return row.reduce((best, each) => (Math.abs(each.x - x) < Math.abs(best.x - x) ? each : best));
}
