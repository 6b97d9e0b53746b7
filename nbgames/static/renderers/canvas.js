// The ipycanvas adapter: it shows the canvases that Python draws on, and tells Python how large they should be.

import { element, show } from "../core/dom.js";
import { SLOW_LOAD } from "../core/shell.js";
import { placeStamps } from "./stamps.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {{layers: string[], size: [number, number]}} Described */

/** One sheet in one view: a stack of canvases, as large as fits into `holder`, and centred there. */
export class Sheet {
  /** Exactly as large as the picture, so that a game can lay elements over it by percentages. */
  face = element("div", { class: "nbg-sheet", style: "position: absolute" });
  /** Pillow's picture, which stands in where the canvases cannot be shown. */
  flat = this.face.appendChild(element("img", { class: "nbg-flat", alt: "", draggable: "false", hidden: "" }));
  /** The holder's size in CSS pixels. */
  room = [0, 0];
  /** The picture's size in the sheet's units. */
  size = [1, 1];

  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.holder = holder;
    holder.prepend(this.face);
  }

  /**
   * Where a pointer is, in the sheet's units.
   * @param {MouseEvent} event
   */
  pointOf(event) {
    const { left, top, width, height } = this.face.getBoundingClientRect();
    return { x: ((event.clientX - left) / width) * this.size[0], y: ((event.clientY - top) / height) * this.size[1] };
  }

  /**
   * Lays a child of `face` over a box of the picture.
   * @param {HTMLElement} node
   * @param {number[]} box x, y, width and height, in the sheet's units
   */
  place(node, box) {
    const [left, top, width, height] = box.map((length, index) => `${(100 * length) / this.size[index % 2]}%`);
    Object.assign(node.style, { position: "absolute", left, top, width, height });
  }

  fit() {
    const scale = Math.min(this.room[0] / this.size[0], this.room[1] / this.size[1]);
    const [width, height] = this.size.map((length) => length * scale);
    const [left, top] = [this.room[0] - width, this.room[1] - height].map((spare) => Math.round(spare / 2));
    Object.assign(this.face.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  }
}

/**
 * ipycanvas chains all batches on one promise, so one error would stop this game's drawing for good.
 * @param {any} manager
 */
function surviveFaults(manager) {
  const run = manager.onCommand.bind(manager);
  manager.currentProcessing = manager.currentProcessing.catch(() => {});
  manager.onCommand = (/** @type {unknown} */ batch, /** @type {unknown} */ buffers) =>
    run(batch, buffers).catch((/** @type {unknown} */ error) => {
      manager.currentCanvas?.resizeCanvas(); // the only way to drop a clip that the batch left behind
      manager.currentCanvas = undefined;
      manager.trigger("nbgames:fault", error);
    });
}

/**
 * A script's batches do not wait for the page, so of those that come between two paints only the last is drawn.
 * @param {any} manager
 */
function skipBatches(manager) {
  const run = manager.onCommand;
  /** @type {unknown[] | null} */
  let held = null;
  const drawHeld = () => {
    const batch = held;
    held = null;
    return batch && run(...batch);
  };
  const queueHeld = () => {
    manager.currentProcessing = manager.currentProcessing.then(drawHeld);
  };
  manager.onCommand = async (/** @type {{skippable?: boolean}} */ batch, /** @type {unknown} */ buffers) => {
    if (batch.skippable) {
      if (!held) requestAnimationFrame(queueHeld);
      held = [batch, buffers];
    } else {
      await drawHeld();
      await run(batch, buffers);
    }
  };
}

/**
 * @param {Shell} shell
 * @param {any} model a canvas
 * @param {boolean} stamped whether it holds stamps, which are shown in other places
 * @returns {Promise<HTMLCanvasElement>}
 */
async function viewOf(shell, model, stamped) {
  if (!model.canvas) throw new Error("ipycanvas's code did not load");
  const view = await shell.model.widget_manager.create_view(model);
  /** @type {HTMLCanvasElement} */
  const canvas = view.el;
  canvas.removeAttribute("tabindex");
  canvas.setAttribute("aria-hidden", "true");
  // Left to itself, the view would report every mouse move, and swallow the wheel.
  canvas.style.cssText = "position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; pointer-events: none";

  // A new size blanks a canvas, so the view is kept from taking it until the batch that follows has been drawn.
  const setAttribute = canvas.setAttribute.bind(canvas);
  canvas.setAttribute = (name, value) => name === "width" || name === "height" || setAttribute(name, value);
  const copy = stamped ? placeStamps(shell, model.canvas, canvas) : view.updateCanvas.bind(view);
  view.updateCanvas = () => {
    const { width, height } = model.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    copy();
  };

  if (stamped) view.updateCanvas();

  const remove = () => {
    view.remove();
    canvas.width = 0; // frees its pixels, though the model still refers to the view
  };
  if (shell.signal.aborted) remove();
  else shell.signal.addEventListener("abort", remove);
  return canvas;
}

/**
 * Shows the widget's sheets. If they cannot be shown, their flat pictures stand in.
 * @param {Shell} shell
 * @param {Record<string, HTMLElement>} holders for each sheet, a positioned element whose size CSS sets
 * @param {Promise<unknown>} [fonts] all is drawn again once this settles
 * @returns {Record<string, Sheet>}
 */
export function mountSheets(shell, holders, fonts) {
  const sheets = Object.fromEntries(Object.entries(holders).map(([name, holder]) => [name, new Sheet(holder)]));
  shell.flat.remove();
  let reported = "";
  let whole = true;
  let answered = () => {};

  function report() {
    const shown = Object.entries(sheets).filter(([, { room }]) => room[0] >= 1 && room[1] >= 1);
    const state = { sizes: Object.fromEntries(shown.map(([name, { room }]) => [name, room])), ratio: devicePixelRatio };
    if (shown.length === 0 || (!whole && JSON.stringify(state) === reported)) return;
    reported = JSON.stringify(state);
    shell.connection.send("sheets", { ...state, whole }).then(answered);
    whole = false;
  }

  function redraw() {
    whole = true;
    report();
  }

  /** Settles when Python has drawn all anew, for this view's size. */
  function redrawn() {
    return new Promise((resolve) => {
      answered = () => resolve(null);
      redraw();
    });
  }

  const resizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const sheet = Object.values(sheets).find(({ holder }) => holder === target);
      if (!sheet || contentRect.width === 0) continue; // a hidden view keeps its last size
      sheet.room = [contentRect.width, contentRect.height];
      sheet.fit();
    }
    report();
  });
  for (const holder of Object.values(holders)) resizes.observe(holder);
  shell.signal.addEventListener("abort", () => resizes.disconnect());
  shell.onLayout(() => reported && report()); // for a new pixel ratio
  shell.onFrame(({ picture }) => {
    for (const [name, sheet] of Object.entries(sheets)) {
      const flat = shell.flatReason && picture.flat[name];
      show(sheet.flat, Boolean(flat));
      if (flat && sheet.flat.src !== flat) sheet.flat.src = flat;
      const { size } = /** @type {Described} */ (picture.sheets[name]);
      if (`${size}` === `${sheet.size}`) continue;
      sheet.size = size;
      sheet.fit();
    }
  });
  fonts?.then(redraw, () => {});

  async function attach() {
    let manager;
    for (const [name, { face }] of Object.entries(sheets)) {
      const { layers } = /** @type {Described} */ (shell.frame.picture.sheets[name]);
      const models = await Promise.all(layers.map((id) => shell.child(id)));
      const { stamps } = shell.frame.picture;
      const stamped = stamps.sheet === name && models[stamps.layer];
      face.prepend(...(await Promise.all(models.map((model) => viewOf(shell, model, model === stamped)))));
      manager = models[0].get("_canvas_manager");
    }
    return manager;
  }

  const showDrawn = (/** @type {import("../core/types.js").Frame} */ { picture }) => {
    const drawn = picture.moving ? "moving" : "still";
    if (shell.root.dataset.drawn !== drawn) shell.root.dataset.drawn = drawn;
  };
  let faults = 0;
  const fault = (/** @type {unknown} */ error) => {
    console.warn("nbgames: a frame could not be drawn", error);
    if (++faults < 3) redraw();
    else flat("drawing keeps failing");
  };
  const flat = (/** @type {string} */ reason) => {
    if (!reason) for (const sheet of Object.values(sheets)) show(sheet.flat, false);
    if (reason !== shell.flatReason) shell.useFlat(reason);
  };
  const slow = setTimeout(() => flat("ipycanvas's code has not loaded"), SLOW_LOAD);
  shell.signal.addEventListener("abort", () => clearTimeout(slow));
  attach()
    .then((manager) => {
      if (shell.signal.aborted) return;
      if (!Object.hasOwn(manager, "onCommand")) {
        surviveFaults(manager);
        skipBatches(manager);
      }
      manager.on("nbgames:fault", fault);
      shell.signal.addEventListener("abort", () => manager.off("nbgames:fault", fault));
      flat("");
      // Colab makes a model only when it is asked for, so all that Python has drawn until now may be lost.
      redrawn()
        .then(() => manager.currentProcessing)
        .then(() => shell.onFrame(showDrawn));
    })
    .catch((error) => flat(error.message ?? `${error}`))
    .finally(() => clearTimeout(slow));
  return sheets;
}
