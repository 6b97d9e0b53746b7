// What a player is about to play: the cursor, and a piece that is picked up. Python hears only of the finished move.

import { Places } from "./places.js";
import { nearest, step, stopsOf } from "./stops.js";

/** @typedef {import("./places.js").Place} Place */

/** @type {Record<string, number[]>} */
const STEPS = { left: [0, -1], right: [0, 1], up: [-1, 0], down: [1, 0] };
const NAMED_ENDS = 8; // of a piece that is picked up; a screen reader gets only the count of more
const REFUSAL = 700; // milliseconds for which a refused choice shows
const JUMPS = ["undo", "restart"];

export class Hand {
  /** @type {Place | null} a cell that it is on is the selected one */
  cursor = null;
  /** @type {number | null} the cell of the piece that is picked up */
  held = null;
  /** @type {Place | null} */
  hovered = null;
  /** The beginning of a choice that waits for more keys. */
  typed = "";
  /** @type {{cell: number, typed: string} | null} a choice that Python has just refused */
  refused = null;
  /** Called before the cursor leaves its place, to finish what was typed there. */
  leaving = () => {};
  /** @type {{x: number, y: number} | undefined} where the cursor was last */
  #point;
  /** Whether a hint may take the selection. One that comes late must not take it from under the player's keys. */
  #followsHint = true;
  #lastHint = 0;
  /** The number of the last Undo or Restart that Python has yet to answer, or 0. */
  #jump = 0;
  #unanswered = 0;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {import("../core/shell.js").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.places = new Places(shell.frame.picture);
    shell.keys.takes = (action, event) => this.#takeKey(action, event);
    shell.onPicture((_, effects) => this.#follow(effects));
  }

  /** Whether the cursor is shown, and takes keys. A game key ends an automatic pause. */
  get isActive() {
    const { watching, status, pause } = this.shell.frame;
    return !watching && (status === "playing" || pause === "auto");
  }

  get canPlay() {
    return this.isActive && !this.shell.frame.table?.isAgentsTurn;
  }

  /** The cell that a choice would go to. */
  get selected() {
    return this.isActive && this.places.hasChoices && typeof this.cursor === "number" ? this.cursor : null;
  }

  /** While a move is on its way the legal moves are out of date, so the page leaves it to Python to refuse one. */
  get #isAhead() {
    return this.#unanswered > 0 || this.#jump > 0;
  }

  /**
   * Calls `listener` now and after each change.
   * @param {() => void} listener
   */
  onChange(listener) {
    this.#listeners.push(listener);
    listener();
  }

  changed() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * Undo and Restart put a piece back: as they are pressed, or when the page hears of those that it did not ask for.
   * @param {import("../core/types.js").Effect[]} effects
   */
  #followJumps(effects) {
    const asked = this.shell.unheard.findLast(({ action }) => JUMPS.includes(action))?.n ?? 0;
    const isSurprise = this.#jump === 0 && effects.some(({ kind }) => kind === "jump");
    if (asked > this.#jump || isSurprise) [this.held, this.typed] = [null, ""];
    this.#jump = asked;
  }

  /** @param {import("../core/types.js").Effect} effect */
  #showRefusal({ row, column, typed }) {
    const refused = { cell: row * this.places.columns + column, typed };
    this.refused = refused;
    setTimeout(() => {
      if (this.refused === refused) this.refused = null;
      this.changed();
    }, REFUSAL);
  }

  /** @param {import("../core/types.js").Effect[]} effects */
  #follow(effects = []) {
    const { frame, unheard } = this.shell;
    const before = this.places;
    if (before.picture !== frame.picture) this.places = new Places(frame.picture);
    this.#followJumps(effects);
    for (const effect of effects) if (effect.kind === "refused") this.#showRefusal(effect);
    const asked = unheard.findLast(({ action }) => action === "hint")?.n ?? 0;
    if (asked > this.#lastHint) [this.#lastHint, this.#followsHint] = [asked, true];
    const isOver = frame.status !== "playing" && frame.status !== "paused";
    if (isOver || `${before.picture.size}` !== `${frame.picture.size}`) {
      [this.cursor, this.held, this.typed] = [null, null, ""];
    }
    if (!this.#isAhead && this.places.dragsFrom(this.held).length === 0) this.held = null;
    if (frame.picture.hintedChoice && this.#followsHint && !frame.autoplay) {
      this.typed = "";
      this.#put(frame.picture.hintedChoice[0]);
    } else if (this.cursor !== null && this.places !== before && this.canPlay) {
      this.cursor = this.#stop(stopsOf(this.places))?.place ?? null;
    }
    this.changed();
  }

  /** @param {Place | null} place */
  #put(place) {
    this.leaving();
    [this.cursor, this.#followsHint] = [place, false];
    this.#point = stopsOf(this.places).find((stop) => stop.place === place) ?? this.#point;
  }

  /**
   * A move by the pointer hides the cursor. The next key shows it there.
   * @param {Place} place
   */
  #hideAt(place) {
    this.#put(place);
    this.cursor = null;
  }

  /**
   * The cursor's stop, or the nearest to where it was. At first that is the middle of the board.
   * @param {import("./stops.js").Stop[]} stops
   */
  #stop(stops) {
    const middle = { x: this.places.columns / 2 + 0.01, y: this.places.rows / 2 + 0.01 };
    return stops.find(({ place }) => place === this.cursor) ?? nearest(stops, this.#point ?? middle);
  }

  /**
   * Puts the cursor on a place, and says what is there.
   * @param {Place} place
   */
  select(place) {
    this.#put(place);
    const isEnd = this.places.dragsFrom(this.held).some((end) => end === place);
    this.shell.say(`${this.places.describe(place)}${isEnd ? " The piece can go here." : ""}`);
    this.changed();
  }

  /** Shows the cursor where it was last. */
  showCursor() {
    const here = this.isActive && this.#stop(stopsOf(this.places));
    if (here) this.select(here.place);
  }

  /** Lets go of the piece and the selection. */
  drop() {
    [this.held, this.typed] = [null, ""];
    this.#put(null);
    this.changed();
  }

  /** @type {(place: Place | null) => boolean} */
  canPickUp = (place) => {
    if (typeof place !== "number" || !this.canPlay) return false;
    const { places } = this;
    return places.dragsFrom(place).length > 0 || (places.hasDrags && this.#isAhead && !places.plays(place));
  };

  /** @param {number} cell */
  pickUp(cell) {
    this.#put(cell);
    this.held = cell;
    const ends = this.places.dragsFrom(cell).map((end) => this.places.name(end).toLowerCase());
    const where = ends.length > NAMED_ENDS ? `${ends.length} cells` : ends.join("; ");
    this.shell.say(`${this.places.name(cell)} picked up.${where && ` It can go to ${where}.`}`);
    this.changed();
  }

  /**
   * Plays the piece that is picked up to a cell, and returns whether it can go there.
   * @param {Place | null} place
   * @param {boolean} [byKeys] the cursor then stays
   */
  putDown(place, byKeys = false) {
    const { held, places } = this;
    if (held === null || typeof place !== "number") return false;
    if (!places.dragsFrom(held).includes(place) && !(this.#isAhead && place !== held)) return false;
    this.held = null;
    if (!byKeys) this.#hideAt(place);
    this.tap(place, { start: places.rowAndColumn(held), clicks: 1 });
    return true;
  }

  /**
   * A click, or Enter at the cursor.
   * @param {Place | null} place
   * @param {number} clicks the browser's count; 0 for a key
   */
  click(place, clicks) {
    const { places, held, shell } = this;
    const byKeys = clicks === 0;
    if (!this.canPlay || place === null || this.putDown(place, byKeys)) return;
    if (place !== held && this.canPickUp(place)) return this.pickUp(Number(place));
    this.held = null;
    if (typeof place === "number" && this.#onlySelects(place, byKeys)) return this.select(place);
    if (!byKeys) this.#hideAt(place);
    if (typeof place === "string") shell.input("move", { move: place, clicks });
    else if (places.plays(place) || held === null) this.tap(place, { clicks });
    else shell.say("Put back.");
    this.changed();
  }

  /**
   * Where no cell is a move, as in a Sudoku, any is selected. Otherwise only one that surely has choices and no move.
   * @param {number} cell
   * @param {boolean} isSelected
   */
  #onlySelects(cell, isSelected) {
    const { places } = this;
    if (!places.picture.forms.includes("cell")) return places.hasChoices;
    return !isSelected && !this.#isAhead && !places.plays(cell) && places.choicesAt(cell).length > 0;
  }

  /**
   * A right click or a long press plays a cell's only choice, or selects a cell that has several.
   * @param {number} cell
   */
  askFor(cell) {
    this.held = null;
    if (this.places.choicesAt(cell).length > 1) return this.select(cell);
    this.#hideAt(cell);
    this.tap(cell, { only: true, clicks: 1 });
  }

  /**
   * Sends a move at a cell. widgets/own/input.py reads the details.
   * @param {number} cell
   * @param {object} details
   */
  tap(cell, details) {
    const [row, column] = this.places.rowAndColumn(cell);
    this.refused = null;
    if (this.shell.frame.pause === "auto") this.shell.input("wake");
    const answered = this.shell.input("tap", { row, column, ...details });
    if (answered) this.#unanswered++;
    answered?.then(() => {
      this.#unanswered--;
      this.#follow();
    });
    this.changed();
  }

  /**
   * The arrows lead the cursor, with Shift if they are moves themselves. The first key only shows where it is.
   * @param {string} action
   * @param {KeyboardEvent} event
   */
  #takeKey(action, { shiftKey, repeat }) {
    const { places, shell } = this;
    const isOurs = action === "play" ? !places.hasArrows || this.cursor !== null : shiftKey || !places.hasArrows;
    if (!this.isActive || !isOurs || (action !== "play" && !STEPS[action])) return false;
    const stops = stopsOf(places);
    const here = this.#stop(stops);
    if (!here) return false;
    if (shell.frame.autoplay || shell.frame.pause) shell.press("cursor");
    if (this.cursor === null) this.select(here.place);
    else if (action !== "play") this.select(step(stops, here, STEPS[action]).place);
    else if (this.typed) this.leaving();
    else if (!repeat) this.click(this.cursor, 0);
    return true;
  }
}
