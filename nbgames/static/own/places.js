// The places of a user's own game, and the legal moves that Python has sent for them. It holds no rule.

import { element } from "../core/dom.js";

/** @typedef {number | string} Place a cell, counted along the rows from 0, or a move that has a shape */
/**
 * @typedef {object} Target a shape that has a move
 * @property {string} path its outline, as SVG writes it
 * @property {number | null} width that of a line; any other shape is filled
 * @property {string} [move] only if that is legal, and then also the next two
 * @property {string} [label] for a screen reader
 * @property {number[]} [box] around all the move's shapes: x, y, width and height, in cells
 */
/**
 * @typedef {object} Controls the part of a frame's picture that widgets/own/controls.py makes
 * @property {number[]} size rows and columns
 * @property {string[]} forms those that a legal move has had so far, such as "drag"
 * @property {string[]} faces what each cell shows, in words
 * @property {number[]} clickable the cells that are a move
 * @property {Record<Place, number[]>} drags the cells to which each can be dragged
 * @property {string[]} pad the game's choices
 * @property {Record<Place, number[]>} choices those of each cell, by their places on the pad
 * @property {[number, string] | null} hintedChoice its cell and its text
 * @property {Target[]} targets from the back to the front
 */

export const UNITS = 1000; // of an outline, to a cell

/** @type {CanvasRenderingContext2D | undefined} */
let pen;

/** @param {string} choice */
export const choiceWords = (choice) => choice || "erase";

/** Those of one frame. */
export class Places {
  /** @param {Controls} picture */
  constructor(picture) {
    this.picture = picture;
    this.rows = picture.size[0];
    this.columns = picture.size[1];
    this.hasArrows = picture.forms.includes("arrow");
    this.hasDrags = picture.forms.includes("drag");
    this.hasChoices = picture.forms.includes("choice");
    this.hasCells = picture.forms.includes("cell") || this.hasDrags || this.hasChoices;
  }

  /** @type {(cell: number) => number[]} */
  rowAndColumn = (cell) => [Math.floor(cell / this.columns), cell % this.columns];

  /** @type {(place: Place) => boolean} whether a click on it is a whole move */
  plays = (place) =>
    typeof place === "string" ? this.shapes(place).length > 0 : this.picture.clickable.includes(place);

  /** @type {(place: Place | null) => number[]} */
  dragsFrom = (place) => this.picture.drags[this.#cell(place)] ?? [];

  /** @type {(place: Place | null) => string[]} */
  choicesAt = (place) => (this.picture.choices[this.#cell(place)] ?? []).map((number) => this.picture.pad[number]);

  /** @type {(place: Place | null) => number} the text of a shape's move may look like a cell's number */
  #cell = (place) => (typeof place === "number" ? place : -1);

  /** @type {(move: string) => Target[]} */
  shapes = (move) => this.picture.targets.filter((target) => target.move === move);

  /**
   * The cell at a point, which is measured in cells.
   * @param {number[]} point
   */
  cellAt([x, y]) {
    const isInside = x >= 0 && x < this.columns && y >= 0 && y < this.rows;
    return isInside && this.hasCells ? Math.floor(y) * this.columns + Math.floor(x) : null;
  }

  /**
   * The topmost shape there, or else the cell. A shape whose move is not legal is "".
   * @param {number[]} point
   * @returns {Place | null}
   */
  at([x, y]) {
    const target = this.picture.targets.findLast(({ path, width }) => {
      pen ??= /** @type {CanvasRenderingContext2D} */ (element("canvas", { width: "1", height: "1" }).getContext("2d"));
      if (width === null) return pen.isPointInPath(new Path2D(path), x * UNITS, y * UNITS);
      Object.assign(pen, { lineCap: "round", lineJoin: "round", lineWidth: Math.max(1, width) });
      return pen.isPointInStroke(new Path2D(path), x * UNITS, y * UNITS);
    });
    return target ? (target.move ?? "") : this.cellAt([x, y]);
  }

  /** @param {number} cell */
  name(cell) {
    const [row, column] = this.rowAndColumn(cell);
    return `Row ${row + 1}, column ${column + 1}`;
  }

  /**
   * What is there and what can be done there, for a screen reader.
   * @param {Place} place
   */
  describe(place) {
    if (typeof place === "string") return this.shapes(place)[0]?.label ?? "";
    const choices = this.choicesAt(place).map(choiceWords).join(", ");
    const moves = this.dragsFrom(place).length > 0 ? " It can move." : "";
    return `${this.name(place)}, ${this.picture.faces[place] || "empty"}.${moves}${choices && ` Choices: ${choices}.`}`;
  }
}
