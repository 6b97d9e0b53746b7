// The pythreejs adapter. Its internals are used only here and in set.js, view.js and parts.js. Its three.js is r97.

import { SLOW_LOAD } from "../core/shell.js";
import { loadPicture } from "./parts.js";
import { Set3D } from "./set.js";
import { StandIn } from "./stand-in.js";
import { SceneView, spare } from "./view.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {import("./set.js").World} World */

const STALE = 1000; // milliseconds after which a stand-in that no longer shows the position gives way to the flat picture

/** @type {boolean | undefined} */
let hasWebGl;

function probeWebGl() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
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
