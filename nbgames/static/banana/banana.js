// Banana Merge: Python draws all of it. The page adds unseen, named buttons, and keeps a dragged piece at the pointer.

import { button, element, show } from "../core/dom.js";
import { addKeyLine, resumeNote, WAYS } from "../core/key-line.js";
import { repeatArrows } from "../core/keyboard.js";
import { resultBox } from "../core/result.js";
import { Shell } from "../core/shell.js";
import { mountSheets } from "../renderers/canvas.js";
import { withStamps } from "../renderers/stamps.js";

/** @typedef {import("../renderers/canvas.js").Sheet} Sheet */
/** @typedef {{name: string, label: string, box: number[], action: string, piece?: number, pressed?: boolean, default?: boolean}} Control */

const SLIP = 6; // pixels that a press may move and still be a tap
const CARD_WIDTH = 290; // pixels, at which the words on a card have their own size
const SHAKE = [0, -7, 6, -5, 4, -2, 0].map((x) => ({ translate: `${x}px 0` }));

/**
 * The frame with a piece held at a point: in the cell there, or else hanging from it.
 * @param {import("../core/types.js").Frame} frame
 * @param {Record<string, any>} hand its `piece`, `x` and `y`
 */
function withHand(frame, { piece, x, y }) {
  const { pieces, grid, stamps } = frame.picture;
  if (!pieces[piece] || stamps.slots.length === 0) return frame;
  /** @type {{cells: number[][], fits: number[][], stamps: Record<string, number>}} */
  const { cells, fits, stamps: looks } = pieces[piece];
  const [[left, top, width, height], { side }] = [grid, stamps];
  const [row, column] = [y - top, x - left].map((length) => Math.floor(length / side));
  const inside = row >= 0 && column >= 0 && row * side < height && column * side < width;
  const look = !inside ? "hangs" : fits.some(([r, c]) => r === row && c === column) ? "fits" : "blocked";
  const first = inside ? [left + column * side, top + row * side] : [x - side / 2, y - side / 2];
  const placed = cells.map(([down, across]) => [looks[look], first[0] + across * side, first[1] + down * side]);
  return withStamps(frame, placed);
}

/**
 * Follows one pointer at a time from a piece in the tray to wherever it is let go.
 * @param {Shell} shell
 * @param {Sheet} sheet
 */
function listenToDrags(shell, sheet) {
  const { face } = sheet;
  const options = { signal: shell.signal };
  /** @type {{pointer: number, piece: number, x: number, y: number, moved: boolean} | null} */
  let drag = null;
  /** @type {{piece: number, x: number, y: number} | null} */
  let hand = null;

  // A piece that is let go stays where it was until Python has taken it.
  shell.foresee = (frame) => {
    const held = hand ?? shell.unheard.findLast(({ type }) => type === "drop");
    return held ? withHand(frame, held) : frame;
  };

  function end() {
    drag = hand = null;
    face.classList.remove("bm-dragging");
    shell.connection.dropNewest("drag");
  }

  function cancel() {
    if (!drag) return;
    end();
    shell.connection.send("let-go");
    shell.showPicture();
  }

  /** @param {PointerEvent} event */
  function down(event) {
    const piece = /** @type {HTMLElement} */ (event.target).dataset.piece;
    if (drag || event.button !== 0 || piece === undefined) return;
    drag = { pointer: event.pointerId, piece: Number(piece), x: event.clientX, y: event.clientY, moved: false };
    if (event.isTrusted) face.setPointerCapture(event.pointerId);
    face.classList.add("bm-dragging");
  }

  /** @param {PointerEvent} event */
  function follows(event) {
    if (drag?.pointer !== event.pointerId) return null;
    drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > SLIP;
    return drag;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const held = follows(event);
    if (!held?.moved) return;
    hand = { piece: held.piece, ...sheet.pointOf(event) };
    shell.showPicture();
    shell.connection.inputNewest("drag", hand);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    const held = follows(event);
    if (!held) return;
    end();
    if (!held.moved) shell.input("press", { action: `piece_${held.piece + 1}`, pointer: true });
    else shell.input("drop", { piece: held.piece, ...sheet.pointOf(event) });
  }

  /** @param {PointerEvent} event */
  function tap(event) {
    const onPicture = event.target === face || /** @type {Element} */ (event.target).matches(".bm-board");
    if (onPicture && !drag && event.button === 0) shell.input("tap", sheet.pointOf(event));
  }

  face.addEventListener("pointerdown", down, options);
  face.addEventListener("pointermove", move, options);
  face.addEventListener("pointerup", tap, options);
  face.addEventListener("pointerup", up, options);
  face.addEventListener("pointercancel", (event) => follows(event) && cancel(), options);
  face.addEventListener("contextmenu", (event) => drag && event.preventDefault(), options);
  window.addEventListener("blur", cancel, options);
}

/**
 * Keeps one button over each thing in the picture that can be pressed.
 * @param {Shell} shell
 * @param {Sheet} sheet
 */
function addControls(shell, sheet) {
  /** @type {Map<string, HTMLElement>} */
  const nodes = new Map();

  /** @param {Control} control */
  function make({ name, label, action, piece, default: byEnter }) {
    const node = button("bm-control", label);
    node.dataset.control = name;
    node.toggleAttribute("data-default", byEnter === true);
    if (piece === undefined) {
      shell.clickToPress(node, action);
    } else {
      node.dataset.piece = `${piece}`;
      // A screen reader clicks with no pointer.
      node.addEventListener("click", (event) => event.detail === 0 && shell.press(action), { signal: shell.signal });
    }
    nodes.set(name, node);
    return sheet.face.appendChild(node);
  }

  shell.onFrame(({ picture }) => {
    /** @type {Control[]} */
    const controls = picture.controls;
    for (const [name, node] of nodes) node.hidden = !controls.some((control) => control.name === name);
    for (const control of controls) {
      const node = nodes.get(control.name) ?? make(control);
      node.setAttribute("aria-label", control.label);
      if (control.pressed !== undefined) node.setAttribute("aria-pressed", `${control.pressed}`);
      sheet.place(node, control.box);
    }
  });
}

/**
 * The words that the page adds to a card, in the room that the picture leaves for them.
 * @param {Shell} shell
 * @param {Sheet} sheet
 */
function addCardWords(shell, sheet) {
  const words = element("div", {}, resumeNote(shell), resultBox(shell));
  const room = sheet.face.appendChild(element("div", { class: "bm-card-words" }, words));
  shell.onFrame(({ picture: { card_room: box } }) => {
    show(room, box !== null);
    if (!box) return;
    sheet.place(room, box);
    words.style.scale = `${box[2] / CARD_WIDTH}`;
  });
}

/**
 * Esc closes the gear's panel. Otherwise it leads out of the game, as in any other.
 * @param {Shell} shell
 */
function closeByEscape(shell) {
  const keyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    const flips = shell.unheard.filter(({ action }) => action === "settings").length;
    const isOpen = shell.frame.picture.in_settings !== (flips % 2 === 1) && shell.connection.state === "live";
    if (isOpen || event.repeat) event.stopImmediatePropagation();
    if (isOpen) shell.press("settings");
  };
  shell.root.addEventListener("keydown", keyDown, { capture: true, signal: shell.signal });
}

/** @param {import("../core/types.js").Mount} mount */
export default function banana(mount) {
  const shell = new Shell(mount);
  const { game: sheet } = mountSheets(shell, { game: shell.stage });
  const board = sheet.face.appendChild(element("div", { class: "bm-board", role: "img" }));
  shell.onFrame(({ picture }, effects) => {
    board.setAttribute("aria-label", picture.description);
    sheet.place(board, picture.grid);
    shell.stage.style.setProperty("--bm-board-top", `${(100 * picture.grid[1]) / sheet.size[1]}%`);
    if (!shell.reducedMotion && effects.some(({ kind }) => kind === "shake")) sheet.face.animate(SHAKE, 320);
  });
  addCardWords(shell, sheet);
  addControls(shell, sheet);
  addKeyLine(shell, () => [
    ["piece", ["piece_1", "piece_2", "piece_3", "next_piece"]],
    ["move", WAYS],
    ["place", ["place"]],
  ]);
  closeByEscape(shell);
  listenToDrags(shell, sheet);
  repeatArrows(shell);
}
