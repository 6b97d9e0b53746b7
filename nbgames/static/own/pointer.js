// The mouse and the finger on the grid of a user's own game: taps, drags, swipes, right clicks and long presses.

import { element } from "../core/dom.js";

/** @typedef {import("./places.js").Place} Place */

const SWIPE = 24; // pixels; a shorter stroke is a tap
const DRAG = 6; // pixels after which a piece follows the pointer
const LONG = 400; // milliseconds of a long press; a phone's own takes a little more

/**
 * A copy of a cell's pixels. The page does not know which of them are the piece, and CSS cuts a disc from them.
 * @param {HTMLElement} grid
 * @param {import("./places.js").Places} places
 * @param {number} cell
 */
function copyOf(grid, places, cell) {
  const [{ left, top, width }, [row, column]] = [grid.getBoundingClientRect(), places.rowAndColumn(cell)];
  const side = width / places.columns;
  const copy = element("canvas", { class: "og-carried", style: `width: ${100 / places.columns}%` });
  copy.width = copy.height = Math.ceil(side * devicePixelRatio);
  const pen = copy.getContext("2d");
  const [zoom, rim] = [copy.width / (side * 0.88), side * 0.06]; // the gap between cells is left out
  pen?.setTransform(zoom, 0, 0, zoom, -rim * zoom, -rim * zoom);
  for (const layer of grid.parentElement?.querySelectorAll(":scope > :is(canvas, img)") ?? []) {
    const box = layer.getBoundingClientRect();
    const [x, y] = [box.left - left - column * side, box.top - top - row * side];
    if (box.width > 0) pen?.drawImage(/** @type {HTMLCanvasElement} */ (layer), x, y, box.width, box.height);
  }
  return copy;
}

/**
 * @param {import("./hand.js").Hand} hand
 * @param {HTMLElement} grid
 */
export function listenToPointer(hand, grid) {
  const { shell } = hand;
  /** @type {PointerEvent | null} the press that has yet to become a tap, a drag or a swipe */
  let pressed = null;
  /** @type {PointerEvent | null} a mouse, or a finger that is down */
  let hovering = null;
  /** @type {HTMLElement | null} the piece that follows the pointer */
  let carried = null;
  /** @type {Place | null} a tap that waits for its click */
  let tapped = null;
  let [isMouse, isLong, timer] = [true, false, 0];

  /**
   * In cells.
   * @param {MouseEvent} event
   */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = grid.getBoundingClientRect();
    return [((clientX - left) / width) * hand.places.columns, ((clientY - top) / height) * hand.places.rows];
  }

  const placeOf = (/** @type {MouseEvent} */ event) => hand.places.at(pointOf(event));
  const cellOf = (/** @type {MouseEvent} */ event) => hand.places.cellAt(pointOf(event));

  function follow() {
    if (carried && hand.held === null) endPress(); // the position has changed under it
    hand.hovered = hovering && (carried ? cellOf(hovering) : placeOf(hovering));
    grid.style.touchAction = hand.places.hasArrows && !shell.frame.watching ? "none" : "manipulation";
    if (!carried || !hovering) return;
    const { rows, columns } = hand.places;
    const [x, y] = pointOf(hovering);
    const share = (/** @type {number} */ part) => `${100 * Math.max(0, Math.min(1, part))}%`;
    Object.assign(carried.style, { left: share(x / columns), top: share(y / rows) });
  }

  function endPress() {
    clearTimeout(timer);
    carried?.remove();
    pressed = carried = null;
  }

  function longPress() {
    const cell = pressed && !carried ? cellOf(pressed) : null;
    isLong = true;
    if (isMouse || cell === null || hand.places.choicesAt(cell).length === 0) return;
    endPress();
    hand.askFor(cell);
  }

  /** @param {PointerEvent} event */
  function down(event) {
    endPress();
    [isMouse, isLong, tapped, hovering] = [event.pointerType === "mouse", false, null, event];
    if (event.button !== 0 || event.ctrlKey) return; // on a Mac that is a right click
    pressed = event;
    timer = setTimeout(longPress, LONG);
    if (event.isTrusted) grid.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    hovering = event;
    if (pressed?.pointerId !== event.pointerId || carried) return;
    const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
    const [length, start] = [Math.hypot(across, down), placeOf(pressed)];
    if (length >= DRAG && typeof start === "number" && hand.canPickUp(start)) {
      // A shaky click on the place where a piece can go is still that move.
      if (hand.places.dragsFrom(hand.held).includes(start) && cellOf(event) === start) return;
      hand.pickUp(start);
      carried = grid.appendChild(copyOf(grid, hand.places, start));
    } else if (length >= SWIPE && hand.places.hasArrows) {
      endPress();
      shell.press(Math.abs(across) > Math.abs(down) ? (across < 0 ? "left" : "right") : down < 0 ? "up" : "down");
    } else if (length >= SWIPE) {
      clearTimeout(timer);
    }
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (pressed?.pointerId !== event.pointerId) return;
    const [start, place, wasCarried] = [placeOf(pressed), placeOf(event), carried !== null];
    endPress();
    if (wasCarried) {
      // A piece that is let go where it was stays picked up, as after a click.
      if (cellOf(event) !== hand.held && !hand.putDown(cellOf(event))) hand.drop();
    } else if (start === place && shell.frame.table && !isLong) {
      // Among several players a double click must be told from two clicks, and only `click` has the browser's count.
      // A long press has no `click`.
      tapped = place;
    } else if (start === place) {
      hand.click(place, 1);
    }
  }

  /** @param {MouseEvent} event */
  function click({ detail }) {
    hand.click(tapped, detail || 1);
    tapped = null;
  }

  /** @param {MouseEvent} event */
  function contextMenu(event) {
    if (shell.frame.watching || (isMouse && !hand.places.hasChoices)) return;
    event.preventDefault();
    event.stopPropagation(); // JupyterLab opens its menu even so
    const cell = cellOf(event);
    if (!isMouse) longPress();
    else if (cell !== null && hand.canPlay) hand.askFor(cell);
  }

  function leave() {
    hovering = null;
  }

  /** @type {(type: string, listener: (event: any) => void, node?: Element) => void} */
  const on = (type, listener, node = grid) => {
    const hear = (/** @type {Event} */ event) => {
      listener(event);
      hand.changed();
    };
    node.addEventListener(type, hear, { signal: shell.signal, passive: false });
  };
  on("pointerdown", down);
  on("pointermove", move);
  on("pointerup", up);
  on("pointercancel", endPress);
  on("pointerleave", leave);
  on("click", click);
  on("contextmenu", contextMenu, grid.closest(".og-board") ?? grid); // a click may just miss the grid
  // A finger on a piece drags it. Anywhere else it scrolls the notebook.
  on("touchmove", (event) => pressed && (carried || hand.canPickUp(placeOf(pressed))) && event.preventDefault());
  hand.onChange(follow);
}
