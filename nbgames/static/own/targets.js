// The shapes that play a move: which one a pointer is on, and its glow. Python says which of them are legal.

import { button, element } from "../core/dom.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/**
 * @typedef {object} Target
 * @property {string} path its outline, as SVG writes it
 * @property {number | null} width that of a line; any other shape is filled
 * @property {string} [move] only if that is legal
 * @property {string} [label] for a screen reader
 * @property {boolean} [arrow] whether an arrow key plays it too
 */

const UNITS = 1000; // of an outline, to a cell

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function drawing(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

export class Targets {
  #glow = drawing("svg", { class: "og-targets", preserveAspectRatio: "none", "aria-hidden": "true" });
  #pen = /** @type {CanvasRenderingContext2D} */ (element("canvas", { width: "1", height: "1" }).getContext("2d"));
  #lit = "";
  /** @type {string | undefined} the move that Tab has led to */
  #focused;
  /** @type {string | undefined} */
  #pointed;
  #shell;

  /**
   * @param {Shell} shell
   * @param {HTMLElement} grid
   */
  constructor(shell, grid) {
    this.#shell = shell;
    Object.assign(this.#pen, { lineCap: "round", lineJoin: "round" });
    grid.append(this.#glow);
    this.#addTabStops(grid);
  }

  /** @returns {Target[]} */
  get #all() {
    return this.#shell.frame.picture.targets;
  }

  /**
   * The topmost one at a point, which is measured in cells.
   * @param {number[]} point
   */
  at([x, y]) {
    return this.#all.findLast(({ path, width }) => {
      if (width === null) return this.#pen.isPointInPath(new Path2D(path), x * UNITS, y * UNITS);
      this.#pen.lineWidth = Math.max(1, width);
      return this.#pen.isPointInStroke(new Path2D(path), x * UNITS, y * UNITS);
    });
  }

  /**
   * Lets all the shapes of a move glow, or none.
   * @param {string | undefined} pointed
   */
  light(pointed) {
    this.#pointed = pointed;
    const move = pointed ?? this.#focused;
    const shapes = move === undefined ? [] : this.#all.filter((target) => target.move === move);
    const [rows, columns] = this.#shell.frame.picture.size;
    const lit = JSON.stringify([rows, columns, shapes]);
    if (lit === this.#lit) return;
    this.#lit = lit;
    this.#glow.setAttribute("viewBox", `0 0 ${columns * UNITS} ${rows * UNITS}`);
    this.#glow.replaceChildren(
      ...shapes.map(({ path, width }) => drawing("path", { d: path, ...(width && { "stroke-width": `${width}` }) })),
    );
  }

  /**
   * Where the arrows play moves they cannot lead a cursor, so Tab goes through the shapes' moves instead.
   * @param {HTMLElement} grid
   */
  #addTabStops(grid) {
    const shell = this.#shell;
    const stops = element("div", { class: "og-stops" });
    grid.after(stops);
    const focus = (/** @type {string | undefined} */ move) => {
      this.#focused = move;
      this.light(this.#pointed);
    };
    let listed = "";
    shell.onFrame(({ picture, watching }) => {
      const offered = picture.hasArrows && !watching ? this.#all.filter(({ move, arrow }) => move && !arrow) : [];
      const moves = [...new Map(offered.map(({ move, label }) => [move, label ?? ""]))];
      if (listed === JSON.stringify(moves)) return;
      listed = JSON.stringify(moves);
      // The focus must stay in the game, or its keys would go to the notebook.
      if (stops.matches(":focus-within")) shell.root.focus({ preventScroll: true });
      stops.replaceChildren(
        ...moves.map(([move, label]) => {
          const stop = Object.assign(button("", label), { tabIndex: 0 });
          stop.addEventListener("focus", () => focus(move));
          stop.addEventListener("blur", () => focus(undefined));
          stop.addEventListener("click", () => shell.input("move", { move }));
          return stop;
        }),
      );
    });
  }
}
