// A pythreejs scene in the page, which all views of its widget share.

import { makeParts } from "./parts.js";

/** @typedef {import("../core/types.js").Frame} Frame */
/** @typedef {import("../core/types.js").Effect} Effect */
/** @typedef {import("./view.js").SceneView} SceneView */
/** @typedef {[number, number, number]} Point */

/**
 * A game's moving parts. All views of a widget share one scene, so there is one of these for each widget.
 * @typedef {object} World
 * @property {(frame: Frame, effects: Effect[], reducedMotion: boolean) => void} show places the clones for a frame
 * @property {() => {at: Point, text: string}[]} [labels] texts that float over the scene
 */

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
