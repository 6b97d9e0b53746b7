// One view of a pythreejs scene: its WebGL context, its camera's fit, picking, and drawing.

import { element, setText } from "../core/dom.js";
import { isLate, pace } from "./pace.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {import("./set.js").Set3D} Set3D */
/** @typedef {import("./set.js").Point} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

/** @type {Set<string>} the games whose shaders wait, compiled, in a context that no view has */
export const spare = new Set();
let losses = 0;

/**
 * If the pool then replaces the context, it is freed too. The scene's objects would keep it and its buffers alive.
 * @param {any} view pythreejs's
 */
function giveUpContext(view) {
  const { renderer } = view;
  const { dispose } = renderer;
  renderer.dispose = () => {
    dispose.call(renderer);
    if (!renderer.context.isContextLost()) renderer.forceContextLoss();
  };
  view.teardownViewer();
}

/** One view's drawing of the scene. */
export class SceneView {
  /** @type {any} pythreejs's view, made when this one first comes on screen */
  #view = null;
  #fit;
  /** Whether its context smooths edges. */
  #smooth = false;
  #labels = element("div", { class: "nbg-labels" });

  /**
   * @param {Shell} shell
   * @param {Set3D} set
   * @param {(view: SceneView) => void} fit aims the shared camera for this view
   */
  constructor(shell, set, fit) {
    this.shell = shell;
    this.set = set;
    this.#fit = fit;
  }

  async attach() {
    const { shell, set } = this;
    // A new view draws at once, before it can be fitted. At the right size and with nothing in it, that is cheap.
    Object.assign(set.renderer.attributes, { _width: shell.size.width, _height: shell.size.height });
    this.#smooth = set.renderer.attributes._antialias = !this.#low;
    spare.clear();
    set.scene.visible = set.views.size > 0;
    const view = await shell.model.widget_manager.create_view(set.renderer).finally(() => {
      set.scene.visible = true;
    });
    if (!view.tick) throw new Error("WebGL could not be started");
    const draw = view.renderScene.bind(view);
    const remove = () => {
      view.renderScene = () => {}; // or a queued frame would take a context back
      if (!view.isFrozen) spare.add(shell.frame.game);
      view.remove();
      set.views.delete(this);
      if (set.views.size === 0) set.rest();
    };
    if (shell.signal.aborted) return remove();
    shell.signal.addEventListener("abort", remove);
    view.updateSize = () => {};
    view.renderScene = () => this.#draw(draw);
    // The pool freezes a view whose context is lost. The event does not bubble, but it can be captured.
    view.el.addEventListener("webglcontextlost", () => view.tick(), true);
    this.#view = view;
    set.views.add(this);
    const holder = element("div", { class: "nbg-scene" }, view.el, this.#labels);
    shell.stage.prepend(holder);
    view.renderScene();
  }

  redraw() {
    if (this.shell.onScreen) this.#view?.tick();
  }

  /**
   * Scales and shifts the camera's picture so that `points` just fill `box`, a part of the stage in CSS pixels.
   * @param {Point[]} points
   * @param {Rectangle} box
   * @param {number} [centre] the x to which they keep as close as the box allows
   * @returns {Rectangle} where they are drawn
   */
  frame(points, box, centre = box.x + box.width / 2) {
    const { camera } = this.set;
    const aspect = camera.isPerspectiveCamera ? 1 : (camera.right - camera.left) / (camera.top - camera.bottom);
    camera.setViewOffset(aspect, 1, 0, 0, aspect, 1);
    camera.updateMatrixWorld();
    const seen = points.map((point) => this.set.vector(point).project(camera));
    const xs = seen.map(({ x }) => ((x + 1) / 2) * aspect);
    const ys = seen.map(({ y }) => (1 - y) / 2);
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [wide, high] = [Math.max(...xs) - left, Math.max(...ys) - top];
    const scale = Math.max(1, Math.min(box.width / wide, box.height / high));
    const [width, height] = [wide * scale, high * scale];
    const x = Math.max(box.x, Math.min(centre - width / 2, box.x + box.width - width));
    const y = box.y + (box.height - height) / 2;
    const { size } = this.shell;
    camera.setViewOffset(aspect * scale, scale, left * scale - x, top * scale - y, size.width, size.height);
    return { x, y, width, height };
  }

  /**
   * Where a point of the scene is on the stage, in CSS pixels.
   * @param {Point} point
   */
  locate(point) {
    this.#fit(this);
    return this.project(point);
  }

  /**
   * The nearest of `meshes` under the pointer, if any. It needs a `Ray` among the widget's parts, named `ray`.
   * @param {{clientX: number, clientY: number}} pointer
   * @param {any[]} meshes
   * @returns {any}
   */
  pick({ clientX, clientY }, meshes) {
    const { camera, parts, scene } = this.set;
    const box = this.shell.stage.getBoundingClientRect();
    const [x, y] = [(2 * (clientX - box.left)) / box.width - 1, 1 - (2 * (clientY - box.top)) / box.height];
    this.#fit(this);
    scene.updateMatrixWorld();
    parts.ray.origin.set(x, y, -1).unproject(camera);
    parts.ray.direction.set(x, y, 1).unproject(camera).sub(parts.ray.origin).normalize();
    /** @type {{distance: number, object: any}[]} */
    const hits = [];
    for (const mesh of meshes) mesh.raycast({ ray: parts.ray, near: 0, far: Number.POSITIVE_INFINITY }, hits);
    return hits.sort((a, b) => a.distance - b.distance)[0]?.object;
  }

  /**
   * Like `locate`, for a camera that has just been aimed for this view.
   * @param {Point} point
   */
  project(point) {
    const { x, y } = this.set.vector(point).project(this.set.camera);
    return { x: ((x + 1) / 2) * this.shell.size.width, y: ((1 - y) / 2) * this.shell.size.height };
  }

  /** Whether the page is slow, and Python has yet to hear it. The page does not wait, since a cell may be running. */
  get #givesWay() {
    return pace.slow && this.shell.model.get("quality") === "auto";
  }

  get #low() {
    return this.#givesWay || this.shell.model.get("quality") === "low";
  }

  /** @param {() => void} draw */
  #drawAtQuality(draw) {
    const { shell, set } = this;
    if (this.#givesWay) {
      if (!set.saidSlow && shell.connection.state !== "dead") shell.model.send({ type: "slow" });
      set.saidSlow = true;
      return set.withoutShadows(draw);
    }
    const began = performance.now();
    draw();
    if (shell.model.get("quality") !== "auto" || !pace.wants(began)) return;
    isLate(this.#view.renderer.context, began).then((late) => {
      if (late !== null) pace.note(late);
      if (pace.slow) set.redraw();
    });
  }

  /** @param {() => void} draw */
  #draw(draw) {
    const { shell, set } = this;
    if (!shell.onScreen) return;
    try {
      this.#acquire();
    } catch {
      return shell.useFlat("the browser has stopped WebGL");
    }
    if (shell.flatReason) shell.useFlat("");
    const { renderer } = this.#view;
    const { width, height } = shell.size;
    const ratio = this.#low ? 1 : Math.min(shell.size.ratio, 3);
    const size = renderer.getSize();
    if (size.width !== width || size.height !== height || renderer.getPixelRatio() !== ratio) {
      renderer.setDrawingBufferSize(width, height, ratio);
    }
    const moving = set.stepTweens();
    this.#fit(this);
    this.#drawAtQuality(draw);
    this.#placeLabels();
    shell.root.dataset.drawn = moving ? "moving" : "still";
    if (moving) set.redraw();
    else for (const other of set.views) if (other.shell.root.dataset.drawn === "moving") other.redraw();
  }

  // The pool hands a lost context out again, unless it is asked for a kind of context that it has never made.
  #acquire() {
    const view = this.#view;
    if (this.#smooth === this.#low && !view.isFrozen) giveUpContext(view); // it smooths for good, or never
    this.#smooth = this.set.renderer.attributes._antialias = !this.#low;
    view.unfreeze();
    if (!view.renderer.context.isContextLost()) return;
    view.teardownViewer();
    this.set.renderer.attributes._alpha = ++losses;
    view.unfreeze();
  }

  #placeLabels() {
    const labels = this.set.world.labels?.() ?? [];
    while (this.#labels.children.length > labels.length) this.#labels.lastChild?.remove();
    labels.forEach(({ at, text }, index) => {
      const node = /** @type {HTMLElement} */ (this.#labels.children[index] ?? element("span"));
      const { x, y } = this.project(at);
      setText(node, text);
      Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
      if (!node.parentNode) this.#labels.append(node);
    });
  }
}
