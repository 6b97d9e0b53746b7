// The pythreejs adapter: every use of pythreejs's internals is here. Its objects are those of three.js r97.

import { element, setText } from "../core/dom.js";
import { SLOW_LOAD } from "../core/shell.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {import("../core/types.js").Frame} Frame */
/** @typedef {import("../core/types.js").Effect} Effect */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */
/** @typedef {[number, number, number]} Point */

/**
 * A game's moving parts. All views of a widget share one scene, so there is one of these for each widget.
 * @typedef {object} World
 * @property {(frame: Frame, effects: Effect[], reducedMotion: boolean) => void} show places the clones for a frame
 * @property {() => {at: Point, text: string}[]} [labels] texts that float over the scene
 */

let losses = 0;
/** @type {boolean | undefined} */
let hasWebGl;

function probeWebGl() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** What Python built, as three.js objects, and the clock of the tweens. */
export class Set3D {
  /** @type {Set<(now: number) => boolean>} */
  #tweens = new Set();
  /** @type {Set<SceneView>} */
  views = new Set();
  /** @type {World} */
  world = { show() {} };
  /** What the world was last shown, and the number of the last effect. */
  look = "";
  lastEffect = 0;

  /**
   * @param {any} renderer
   * @param {Record<string, any>} models
   */
  constructor(renderer, models) {
    this.renderer = renderer;
    this.scene = renderer.get("scene").obj;
    this.camera = renderer.get("camera").obj;
    /** The renderer's parts by name; `root` is the empty group for the clones. */
    this.parts = Object.fromEntries(Object.entries(models).map(([name, model]) => [name, model.obj]));
    // Parts outside the scene, such as the materials of clones, can be restyled from Python too.
    for (const model of Object.values(models)) model.on("change childchange", () => this.redraw());
  }

  /** @param {Point} point */
  vector([x, y, z]) {
    return this.camera.position.clone().set(x, y, z);
  }

  /** Draws each view that is on screen, at the next animation frame. */
  redraw() {
    for (const view of this.views) view.redraw();
  }

  /**
   * Calls `step` with 0 now, then before each drawing with the share of `ms` that has passed, at last with 1.
   * @param {number} ms
   * @param {(share: number) => void} step
   * @returns {() => void} ends it at once, at 1
   */
  tween(ms, step) {
    const start = performance.now();
    const run = (/** @type {number} */ now) => {
      const share = ms > 0 ? Math.min(1, Math.max(0, now - start) / ms) : 1;
      step(share);
      return share < 1;
    };
    if (run(start)) this.#tweens.add(run);
    this.redraw();
    return () => void (this.#tweens.delete(run) && run(Number.POSITIVE_INFINITY));
  }

  /** Moves the tweens on, and returns whether any still runs. */
  stepTweens() {
    const now = performance.now();
    for (const run of this.#tweens) if (!run(now)) this.#tweens.delete(run);
    return this.#tweens.size > 0;
  }

  /** Tells Python where the camera has been moved to. */
  saveCamera() {
    const model = this.renderer.get("camera");
    model.set({ position: this.camera.position.toArray(), quaternion: this.camera.quaternion.toArray() });
    model.save_changes();
  }

  /** Gives back the graphics memory of a widget that has no view. three.js uploads again what it next draws. */
  rest() {
    this.scene.traverse((/** @type {any} */ object) => {
      object.geometry?.dispose();
      for (const material of [object.material ?? []].flat()) material.map?.dispose();
      object.shadow?.map?.dispose();
      if (object.shadow) object.shadow.map = null;
    });
  }
}

/** One view's drawing of the scene. */
export class SceneView {
  /** @type {any} pythreejs's view, made when this one first comes on screen */
  #view = null;
  #fit;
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
    set.scene.visible = set.views.size > 0;
    const view = await shell.model.widget_manager.create_view(set.renderer).finally(() => {
      set.scene.visible = true;
    });
    if (!view.tick) throw new Error("WebGL could not be started");
    const draw = view.renderScene.bind(view);
    const remove = () => {
      view.renderScene = () => {}; // or a queued frame would take a context back
      view.remove();
      set.views.delete(this);
      if (set.views.size === 0) set.rest();
    };
    if (shell.signal.aborted) return remove();
    shell.signal.addEventListener("abort", remove);
    view.updateSize = () => {};
    view.renderScene = () => this.#draw(draw);
    view.listenTo(set.renderer, "change:_antialias", () => {
      if (!view.isFrozen) view.freeze();
      view.tick();
    });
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
    return this.#project(point);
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

  /** @param {Point} point */
  #project(point) {
    const { x, y } = this.set.vector(point).project(this.set.camera);
    return { x: ((x + 1) / 2) * this.shell.size.width, y: ((1 - y) / 2) * this.shell.size.height };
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
    const ratio = shell.model.get("quality") === "low" ? 1 : Math.min(shell.size.ratio, 3);
    const size = renderer.getSize();
    if (size.width !== width || size.height !== height || renderer.getPixelRatio() !== ratio) {
      renderer.setDrawingBufferSize(width, height, ratio);
    }
    const moving = set.stepTweens();
    this.#fit(this);
    draw();
    this.#placeLabels();
    shell.root.dataset.drawn = moving ? "moving" : "still";
    if (moving) set.redraw();
    else for (const other of set.views) if (other.shell.root.dataset.drawn === "moving") other.redraw();
  }

  // The pool hands a lost context out again, unless it is asked for a kind of context that it has never made.
  #acquire() {
    const view = this.#view;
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
      const { x, y } = this.#project(at);
      setText(node, text);
      Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
      if (!node.parentNode) this.#labels.append(node);
    });
  }
}

/** @param {any} model a `Picture` of widgets/renderers/three.py */
async function loadPicture(model) {
  const image = element("img", { src: model.get("source") });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  Object.assign(model.obj, { image, needsUpdate: true });
}

/**
 * @param {Shell} shell
 * @param {(set: Set3D) => World} makeWorld
 */
async function loadSet(shell, makeWorld) {
  /** @type {[string, string][]} */
  const ids = Object.entries(shell.model.get("_setup").parts);
  const { renderer, ...models } = Object.fromEntries(
    await Promise.all(ids.map(async ([name, id]) => [name, await shell.child(id)])),
  );
  const all = [renderer, ...Object.values(models)];
  if (all.some((model) => !model?.initPromise)) throw new Error("pythreejs's code did not load");
  await Promise.all(all.map((model) => model.initPromise));
  await Promise.all(all.filter((model) => model.get("source")).map(loadPicture));
  const set = new Set3D(renderer, models);
  set.world = makeWorld(set);
  return set;
}

/**
 * Draws a widget's scene on a shell's stage, or else the flat picture.
 * @param {Shell} shell
 * @param {(set: Set3D) => World} makeWorld called once for the widget
 * @param {(view: SceneView) => void} fit aims the camera before each drawing, mostly by `view.frame`
 * @returns {Promise<SceneView | null>} settled when the view has first been on screen; null for the flat picture
 */
export async function mountScene(shell, makeWorld, fit) {
  // Contexts are few and shaders slow to compile, so a game that nobody has scrolled to takes none.
  await new Promise((resolve) => shell.onLayout(() => shell.onScreen && resolve(null)));
  const slow = setTimeout(() => shell.useFlat("pythreejs's code has not loaded"), SLOW_LOAD);
  try {
    hasWebGl ??= probeWebGl();
    if (!hasWebGl) throw new Error("this browser has no WebGL");
    shell.shared.set ??= loadSet(shell, makeWorld);
    /** @type {Set3D} */
    const set = await shell.shared.set;
    if (shell.signal.aborted) return null;
    const view = new SceneView(shell, set, fit);
    shell.onFrame((frame, effects) => {
      // Each view brings the same frame.
      const look = JSON.stringify([frame.picture, frame.marks, frame.status]);
      const fresh = effects.filter(({ n }) => n > set.lastEffect);
      if (fresh.length === 0 && look === set.look) return;
      Object.assign(set, { look, lastEffect: fresh.at(-1)?.n ?? set.lastEffect });
      set.world.show(frame, fresh, shell.reducedMotion);
      set.redraw();
    });
    await view.attach();
    shell.onLayout(() => view.redraw());
    shell.onOption("quality", () => view.redraw());
    return view;
  } catch (error) {
    const reason = error instanceof Error ? error.message.split("\n")[0].slice(0, 80) : "pythreejs's code did not load";
    if (!shell.signal.aborted) shell.useFlat(reason);
    return null;
  } finally {
    clearTimeout(slow);
  }
}
