// Taps and swipes on the grid of a user's own game, and the glow of what the pointer would play.

import { element, show } from "../core/dom.js";
import { Targets } from "./targets.js";

const SWIPE = 24; // pixels; a shorter stroke is a tap

/**
 * @param {import("../core/shell.js").Shell} shell
 * @param {HTMLElement} grid
 */
export function listenToPointer(shell, grid) {
  const options = { signal: shell.signal };
  const glow = grid.appendChild(element("div", { class: "og-glow", hidden: "" }));
  const targets = new Targets(shell, grid);
  /** @type {PointerEvent | null} */
  let pressed = null;
  /** @type {PointerEvent | null} */
  let hovering = null;
  /** @type {ReturnType<typeof spotAt> | null} a tap that waits for its click */
  let tapped = null;

  /**
   * What lies under a pointer: a shape that has a move, or else a cell.
   * @param {PointerEvent} event
   */
  function spotAt({ clientX, clientY }) {
    const { left, top, width, height } = grid.getBoundingClientRect();
    const [rows, columns] = shell.frame.picture.size;
    const [x, y] = [((clientX - left) / width) * columns, ((clientY - top) / height) * rows];
    const target = targets.at([x, y]);
    return target ? { move: target.move } : { cell: [Math.floor(y), Math.floor(x)] };
  }

  function showGlow() {
    const { picture, watching, status, table } = shell.frame;
    const pointer = !watching && status === "playing" && !table?.isAgentsTurn && (hovering ?? pressed);
    const spot = pointer ? spotAt(pointer) : null;
    // A finger has lifted by now, so its shape glows on until Python has answered.
    targets.light(spot?.move ?? shell.unheard.findLast(({ type }) => type === "move")?.move);
    const [rows, columns] = picture.size;
    const [row, column] = (hovering && spot?.cell) ?? [-1, 0];
    show(glow, picture.clickable.includes(row * columns + column));
    const [top, left, height, width] = [row / rows, column / columns, 1 / rows, 1 / columns].map((n) => `${100 * n}%`);
    Object.assign(glow.style, { top, left, height, width });
    grid.style.touchAction = picture.hasArrows && !watching ? "none" : "manipulation";
  }

  /** @param {PointerEvent} event */
  function move(event) {
    hovering = event.pointerType === "mouse" && event.type === "pointermove" ? event : null;
    if (pressed?.pointerId === event.pointerId && shell.frame.picture.hasArrows) {
      const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
      if (Math.hypot(across, down) >= SWIPE) {
        pressed = null;
        shell.press(Math.abs(across) > Math.abs(down) ? (across < 0 ? "left" : "right") : down < 0 ? "up" : "down");
      }
    }
    showGlow();
  }

  /** @param {PointerEvent} event */
  function down(event) {
    pressed = event.type === "pointerdown" && event.button === 0 ? event : null;
    tapped = null;
    if (pressed && event.isTrusted) grid.setPointerCapture(event.pointerId);
    showGlow();
  }

  /** @param {PointerEvent} event */
  function up(event) {
    const spot = spotAt(event);
    const isTap = pressed?.pointerId === event.pointerId && JSON.stringify(spotAt(pressed)) === JSON.stringify(spot);
    pressed = null;
    // Among several players a double click must be told from two clicks, and only `click` has the browser's count.
    if (isTap && shell.frame.table) tapped = spot;
    else if (isTap) play(spot, 1);
    showGlow();
  }

  /** @param {MouseEvent} event */
  function click({ detail }) {
    if (tapped) play(tapped, detail);
    tapped = null;
  }

  /**
   * @param {ReturnType<typeof spotAt>} spot
   * @param {number} clicks
   */
  function play({ cell, move }, clicks) {
    if (!cell) shell.input("move", { move: move ?? null, clicks });
    else if (shell.frame.picture.hasCells) shell.input("tap", { row: cell[0], column: cell[1], clicks });
  }

  grid.addEventListener("pointerdown", down, options);
  grid.addEventListener("pointercancel", down, options);
  grid.addEventListener("pointermove", move, options);
  grid.addEventListener("pointerleave", move, options);
  grid.addEventListener("pointerup", up, options);
  grid.addEventListener("click", click, options);
  shell.onPicture(showGlow);
}
