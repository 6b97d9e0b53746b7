// The pythreejs adapter: every use of pythreejs's internals is here or in parts.js. Its three.js is r97.

import { element, setText } from "../core/dom.js";
import { SLOW_LOAD } from "../core/shell.js";
import { isLate, pace } from "./pace.js";
import { loadPicture, makeParts } from "./parts.js";
import { StandIn } from "./stand-in.js";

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

const STALE = 1000; // milliseconds after which a stand-in that no longer shows the position gives way to the flat picture

/** @type {Set<string>} the games whose shaders wait, compiled, in a context that no view has */
const spare = new Set();
let losses = 0;
/** @type {boolean | undefined} */
let hasWebGl;

function probeWebGl() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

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
  saidSlow = false;

  /**
   * @param {any} renderer
   * @param {Record<string, any>} models
   */
  constructor(renderer, models) {
    this.renderer = renderer;
    this.scene = renderer.get("scene").obj;
    this.camera = renderer.get("camera").obj;
    /** The renderer's parts by name; `root` is the empty group for the clones. */
    this.parts = makeParts(models);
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

  /** @param {() => void} draw */
  withoutShadows(draw) {
    const casters = this.scene.children.filter((/** @type {any} */ child) => child.isLight && child.castShadow);
    for (const light of casters) light.castShadow = false;
    try {
      draw();
    } finally {
      for (const light of casters) light.castShadow = true;
    }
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
      const { x, y } = this.#project(at);
      setText(node, text);
      Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
      if (!node.parentNode) this.#labels.append(node);
    });
  }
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
 * Turns to the flat picture if the scene takes long to come, and sooner if the game goes on meanwhile.
 * @param {Shell} shell
 * @returns {() => void} ends the wait
 */
function flatWhileWaiting(shell) {
  const useFlat = () => shell.useFlat("pythreejs's code has not loaded");
  const [first, began] = [JSON.stringify(shell.frame.picture), performance.now()];
  let timer = setTimeout(useFlat, SLOW_LOAD);
  shell.onFrame(({ picture }) => {
    if (!timer || JSON.stringify(picture) === first) return;
    clearTimeout(timer);
    timer = setTimeout(useFlat, began + STALE - performance.now());
  });
  return () => {
    clearTimeout(timer);
    timer = 0;
  };
}

/**
 * A drawing too many costs software WebGL as long as the answer to a key.
 * @param {SceneView} view one that has just been drawn
 */
function redrawOnChange(view) {
  const { shell } = view;
  const state = () => JSON.stringify([shell.size, shell.onScreen, shell.model.get("quality")]);
  let drawn = state();
  const check = () => {
    if (drawn !== state()) view.redraw();
    drawn = state();
  };
  shell.onLayout(check);
  shell.onOption("quality", check);
}

/**
 * Draws a widget's scene on a shell's stage, or else the flat picture.
 * @param {Shell} shell
 * @param {(set: Set3D) => World} makeWorld called once for the widget
 * @param {(view: SceneView) => void} fit aims the camera before each drawing, mostly by `view.frame`
 * @returns {Promise<SceneView | null>} settled when the view has first been on screen; null for the flat picture
 */
export async function mountScene(shell, makeWorld, fit) {
  const standIn = new StandIn(shell);
  // Contexts are few and shaders slow to compile, so a game that nobody has scrolled to takes none.
  await new Promise((resolve) => shell.onLayout(() => shell.onScreen && resolve(null)));
  if (!spare.has(shell.frame.game)) await standIn.seen();
  const stopWaiting = flatWhileWaiting(shell);
  try {
    hasWebGl ??= probeWebGl();
    if (!hasWebGl) throw new Error("this browser has no WebGL");
    shell.shared.set ??= loadSet(shell, makeWorld);
    /** @type {Set3D} */
    const set = await shell.shared.set;
    stopWaiting();
    if (shell.signal.aborted) return null;
    const view = new SceneView(shell, set, fit);
    shell.onPicture((frame, effects) => {
      // Each view brings the same frame.
      const look = JSON.stringify([frame.picture, frame.marks, frame.status]);
      const fresh = effects.filter(({ n }) => n > set.lastEffect);
      if (fresh.length === 0 && look === set.look) return;
      Object.assign(set, { look, lastEffect: fresh.at(-1)?.n ?? set.lastEffect });
      set.world.show(frame, fresh, shell.reducedMotion);
      set.redraw();
    });
    await view.attach();
    standIn.remove();
    redrawOnChange(view);
    return view;
  } catch (error) {
    const reason = error instanceof Error ? error.message.split("\n")[0].slice(0, 80) : "pythreejs's code did not load";
    if (!shell.signal.aborted) shell.useFlat(reason);
    return null;
  } finally {
    stopWaiting();
  }
}
