// Where the tiles are in one view, in 3D or on the flat picture, and what the pointer does to them.
// Each tile also has a button there, for screen readers; on the flat picture it shows the outline and the pulse.

import { button, element } from "../core/dom.js";

/** @typedef {import("./table.js").Tile} Tile */
/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("../renderers/view.js").Rectangle} Rectangle */
/** @typedef {{clientX: number, clientY: number}} Pointer */

const FINGER = 22; // pixels from the middle of a tile within which a touch that hits nothing counts as on it
const SLIP = 12; // pixels that a finger or a pen may move and still be a tap
const DOUBLE_CLICK = { ms: 400, pixels: 5 };

export class Spots {
  node = element("div", { class: "fm-spots" });
  /** @type {import("../renderers/view.js").SceneView | null} */
  #view = null;
  /** @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Set<number>} tiles whose tap Python has yet to answer: the next tap is for the one below */
  #leaving = new Set();
  /** @type {Pointer | null} */
  #mouse = null;
  /** @type {number | undefined} */
  #hovered;
  /** @type {{stack: number, event: PointerEvent} | null} */
  #lastPress = null;
  /** @type {Map<number, PointerEvent>} where each pointer went down, for as long as that can become a tap */
  #down = new Map();
  #shown = "";
  #sceneSince = 0;
  #shell;

  /** @param {import("../core/shell.js").Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    const options = { signal: shell.signal };
    const move = (/** @type {PointerEvent} */ event) => {
      this.#mouse = event.pointerType === "touch" || event.type !== "pointermove" ? null : event;
      this.#follow(event);
      this.#hover();
    };
    // A finger may be about to swipe, so it picks as it lifts. A mouse picks at once.
    const down = (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0) return;
      if (event.pointerType === "mouse") this.#press(event);
      else this.#down.set(event.pointerId, event);
    };
    const up = (/** @type {PointerEvent} */ event) => {
      const start = this.#follow(event);
      if (start) this.#press(start);
    };
    this.node.addEventListener("pointerdown", down, options);
    this.node.addEventListener("pointerup", up, options);
    this.node.addEventListener("pointercancel", move, options);
    this.node.addEventListener("pointermove", move, options);
    this.node.addEventListener("pointerleave", move, options);
    shell.onFrame(async (_, effects) => {
      await null; // the scene takes this frame first
      this.place();
      for (const { kind, tile } of effects) if (kind === "pulse") this.#pulse(tile);
      this.#hover();
    });
  }

  /** @param {import("../renderers/view.js").SceneView | null} view */
  useScene(view) {
    this.#view = view;
    this.#sceneSince = view ? performance.now() : 0;
    this.place();
  }

  /** Brings the buttons up to date with the tiles and the view's size. */
  place() {
    const { frame, size, flatReason } = this.#shell;
    const { tiles, cursor, faces } = frame.picture;
    const state = JSON.stringify([frame.picture, size, flatReason, this.#view !== null]);
    if (state === this.#shown) return;
    this.#shown = state;
    this.#scene?.locate([0, 0, 0]); // lays the shared table out for this view
    const names = new Map(faces);
    const gone = new Set(this.#buttons.keys());
    for (const tile of /** @type {Tile[]} */ (tiles)) {
      const box = this.#box(tile);
      if (!box) continue;
      const node = this.#buttons.get(tile.id) ?? this.#addButton(tile.id);
      gone.delete(tile.id);
      node.disabled = !tile.free || frame.watching;
      node.setAttribute(
        "aria-label",
        tile.free ? (names.get(tile.kind) ?? "") : `Covered ${names.get(tile.kind) ?? "tile"}`,
      );
      node.toggleAttribute("data-cursor", tile.id === cursor);
      node.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    }
    for (const id of gone) {
      this.#buttons.get(id)?.remove();
      this.#buttons.delete(id);
    }
  }

  /** @param {number} id */
  #addButton(id) {
    const node = button("fm-spot", "");
    node.dataset.tile = `${id}`;
    node.addEventListener("click", () => this.#tap(this.#tiles().find((tile) => tile.id === id)));
    this.#buttons.set(id, node);
    this.node.append(node);
    return node;
  }

  /** The scene's view, while that is what this one shows. */
  get #scene() {
    return this.#shell.flatReason ? null : this.#view;
  }

  /**
   * Where the top of a tile is on the stage.
   * @param {Tile} tile
   * @returns {Rectangle | undefined}
   */
  #box({ id }) {
    const { frame, size, flatReason } = this.#shell;
    const { boxes, flat_size: whole } = frame.picture;
    const scene = this.#scene;
    if (scene) {
      const [far, near] = /** @type {Table} */ (scene.set.world).corners(id)?.map((at) => scene.locate(at)) ?? [];
      return far && { ...far, width: near.x - far.x, height: near.y - far.y };
    }
    if (!flatReason || !boxes) return undefined;
    const zoom = Math.min(size.width / whole[0], size.height / whole[1]);
    const [left, top, right, bottom] = boxes[id].map((/** @type {number} */ pixels) => pixels * zoom);
    const corner = { x: left + (size.width - whole[0] * zoom) / 2, y: top + (size.height - whole[1] * zoom) / 2 };
    return { ...corner, width: right - left, height: bottom - top };
  }

  /** @returns {Tile[]} */
  #tiles() {
    return this.#shell.frame.picture.tiles.filter((/** @type {Tile} */ { id }) => !this.#leaving.has(id));
  }

  /**
   * @param {Pointer} pointer
   * @returns {Tile | undefined}
   */
  #under(pointer) {
    const tiles = this.#tiles();
    if (this.#scene) {
      const table = /** @type {Table} */ (this.#scene.set.world);
      const bodies = tiles.map(({ id }) => table.body(id));
      return tiles[bodies.indexOf(this.#scene.pick(pointer, bodies.filter(Boolean)) ?? null)];
    }
    const covers = (/** @type {Tile} */ { id }) => {
      const box = this.#buttons.get(id)?.getBoundingClientRect();
      const { clientX: x, clientY: y } = pointer;
      return box && box.left <= x && x < box.right && box.top <= y && y < box.bottom;
    };
    return tiles.sort((a, b) => a.layer - b.layer).findLast(covers);
  }

  /**
   * The nearest top tile, if a finger would have covered its middle.
   * @param {Pointer} pointer
   * @returns {Tile | undefined}
   */
  #beside({ clientX, clientY }) {
    const stage = this.node.getBoundingClientRect();
    const distance = (/** @type {Tile} */ tile) => {
      const box = this.#box(tile);
      if (!box) return Number.POSITIVE_INFINITY;
      return Math.hypot(stage.x + box.x + box.width / 2 - clientX, stage.y + box.y + box.height / 2 - clientY);
    };
    const near = this.#tiles().filter((tile) => this.#isTop(tile) && distance(tile) <= FINGER);
    return near.sort((a, b) => distance(a) - distance(b))[0];
  }

  /**
   * Returns where this pointer went down, unless it has swiped since. Anything but a move ends its press.
   * @param {PointerEvent} event
   */
  #follow({ pointerId, type, clientX, clientY }) {
    const start = this.#down.get(pointerId);
    const isTap = start && Math.hypot(clientX - start.clientX, clientY - start.clientY) <= SLIP;
    if (!isTap || type !== "pointermove") this.#down.delete(pointerId);
    return isTap ? start : undefined;
  }

  /**
   * The second half of a double click is no tap: it would take a tile that the player has not seen.
   * @param {PointerEvent} event
   */
  #press(event) {
    if (event.timeStamp < this.#sceneSince) return; // it was aimed at the stand-in, whose tiles lie elsewhere
    const tile = this.#under(event) ?? (event.pointerType === "touch" ? this.#beside(event) : undefined);
    const last = this.#lastPress;
    if (!tile) return;
    if (last && event.timeStamp - last.event.timeStamp < DOUBLE_CLICK.ms) {
      const moved = Math.hypot(event.screenX - last.event.screenX, event.screenY - last.event.screenY);
      if (tile.stack === last.stack || moved < DOUBLE_CLICK.pixels) return;
    }
    this.#lastPress = this.#isTop(tile) ? { stack: tile.stack, event } : null;
    this.#tap(tile);
  }

  /** @param {Tile} tile */
  #isTop(tile) {
    return tile === this.#tiles().findLast(({ stack }) => stack === tile.stack);
  }

  /** @param {Tile | undefined} tile */
  #tap(tile) {
    const { frame } = this.#shell;
    if (!tile || frame.status !== "playing" || frame.watching) return;
    if (this.#isTop(tile)) this.#leaving.add(tile.id);
    // The frame without the tile comes before the answer, however far behind the page is.
    this.#shell.input("tap", { tile: tile.id })?.then(() => {
      this.#leaving.delete(tile.id);
      this.#hover();
    });
  }

  #hover() {
    // A browser puts input and drawing before messages: where drawing is slow, outlines would keep the answer out.
    if (this.#leaving.size > 0) return;
    const { status, watching } = this.#shell.frame;
    const tile = this.#mouse && status === "playing" && !watching ? this.#under(this.#mouse) : undefined;
    const id = tile?.free ? tile.id : undefined;
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.node.toggleAttribute("data-hover", id !== undefined);
    for (const [own, node] of this.#buttons) node.toggleAttribute("data-hover", own === id);
    /** @type {Table | undefined} */ (this.#view?.set.world)?.hover(id);
  }

  /** @param {number} id */
  #pulse(id) {
    if (this.#scene) return;
    this.#buttons.get(id)?.animate({ background: ["transparent", "rgb(0 0 0 / 45%)", "transparent"] }, 420);
  }
}
