// BlockDrop 3D: the HUD, and a camera that orbits the well.

import { element, setText, show } from "../core/dom.js";
import { addPad, keysOf } from "../core/pad.js";
import { Shell } from "../core/shell.js";
import { steer } from "../core/steering.js";
import { mountScene } from "../renderers/three.js";
import { addEffects } from "./effects.js";
import { keyHelp } from "./help.js";
import { Hud } from "./hud.js";
import { addMeter } from "./meter.js";
import { comingPanel, heldPanel } from "./pieces.js";
import { signs } from "./signs.js";
import { makeWell, wellCorners, wellSize, withPiece } from "./well.js";

/** @typedef {import("../renderers/view.js").SceneView} SceneView */
/** @typedef {import("../renderers/set.js").Point} Point */

const FRAME = { side: 0.3, below: 0.33, above: 0.3, back: -1.3, front: 0.56 };
const [MAX_TURN, MIN_TILT, MAX_TILT] = [0.85, -0.12, 0.7]; // radians; beyond them the well is hard to read
const WORDS = { paused: "Paused", restart: "Restart", next: "Next puzzle" };
/** @type {Record<string, string>} */
const HEADINGS = { goal_reached: "Goal reached!", out_of_moves: "Out of pieces" };

/**
 * @param {Shell} shell
 * @returns {[string, string][]}
 */
function helpEntries(shell) {
  const keys = (/** @type {string[]} */ ...actions) => keysOf(shell, "/", ...actions);
  return [
    [keys("left", "right", "soft_drop").replace("←/→/↓", "Arrows"), "move"],
    [keys("rotate").replace("↑", "Up"), "rotate"],
    [keys("rotate_ccw"), "CCW"],
    [keys("hard_drop"), "hard drop"],
    [keys("hold"), "hold"],
    [keys("pause"), "pause"],
    [keys("restart"), "restart"],
  ];
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} help
 */
function figuresPanel(shell, help) {
  const figures = element("div", { class: "bd-figures" });
  for (const name of ["Score", "Lines", "Level"]) {
    const value = element("b");
    figures.append(element("div", {}, `${name}: `, value));
    shell.onFrame(({ picture }) => setText(value, `${picture[name.toLowerCase()]}`));
  }
  const status = element("div", { class: "bd-status" });
  const update = () => {
    const { picture, status: state, watching } = shell.frame;
    const key = shell.touch || watching ? "" : keysOf(shell, "/", "restart");
    const ending = picture.end_reason === "out_of_moves" ? "NO PIECES" : "GAME OVER";
    const lost = key ? `${ending} (${key} to restart)` : ending;
    /** @type {Record<string, string>} */
    const words = { playing: "Playing", paused: "Paused", lost, won: "GOAL REACHED" };
    setText(status, `Status: ${words[state]}`);
  };
  shell.onFrame(update);
  shell.onOption("keymap", update);
  const title = element("div", { class: "bd-title" }, "BlockDrop 3D");
  return element("div", { class: "wl-panel bd-hud" }, title, figures, status, help);
}

/**
 * The status line tells of a plain pause or loss. A card is for when there is more to say.
 * @param {Shell} shell
 */
function addSigns(shell) {
  const layer = signs(shell, WORDS, ({ picture }) => [
    HEADINGS[picture.end_reason] ?? "Game over",
    `Final score: ${picture.score}`,
  ]);
  shell.onFrame((frame) => {
    const hasMore = frame.puzzle || frame.goal !== null || ("result" in frame && frame.result !== null);
    show(layer, frame.card === "over" ? hasMore : frame.pause === "auto");
  });
  shell.stage.append(layer);
}

/**
 * @param {SceneView} view
 * @param {Point} centre
 */
function orbitByDragging({ shell, set }, centre) {
  const { stage, signal } = shell;
  const clamp = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ high) =>
    Math.max(low, Math.min(high, value));
  /** @type {{x: number, y: number, offset: any, moved: boolean} | null} */
  let drag = null;

  /** @param {PointerEvent} event */
  function start(event) {
    if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
    const offset = set.camera.position.clone().sub(set.vector(centre));
    drag = { x: event.clientX, y: event.clientY, offset, moved: false };
    stage.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!drag) return;
    const { x, y, offset } = drag;
    const reach = offset.length();
    const turn = clamp(Math.atan2(offset.x, offset.z) - (event.clientX - x) / 250, -MAX_TURN, MAX_TURN);
    const tilt = clamp(Math.asin(offset.y / reach) + (event.clientY - y) / 250, MIN_TILT, MAX_TILT);
    const direction = set.vector([Math.sin(turn) * Math.cos(tilt), Math.sin(tilt), Math.cos(turn) * Math.cos(tilt)]);
    set.camera.position.copy(direction.multiplyScalar(reach).add(set.vector(centre)));
    drag.moved = true;
    set.redraw();
  }

  function end() {
    if (drag?.moved) set.saveCamera();
    drag = null;
  }

  stage.addEventListener("pointerdown", start, { signal });
  stage.addEventListener("pointermove", move, { signal });
  stage.addEventListener("lostpointercapture", end, { signal });
}

/** @param {import("../core/types.js").Mount} mount */
export default function blockDrop(mount) {
  const shell = new Shell(mount);
  const help = keyHelp(shell, "bd-help", " • ", () => helpEntries(shell));
  const hud = new Hud(shell, help);
  hud.left.append(figuresPanel(shell, help), heldPanel(shell));
  hud.right.append(comingPanel(shell, true));
  addMeter(hud);
  addEffects(hud);
  addSigns(shell);
  addPad(shell);
  steer(shell, withPiece);
  const corners = wellCorners(shell.frame.picture, FRAME);
  /** @type {Point} */
  const centre = [0, wellSize(shell.frame.picture).rows / 2, 0];
  /** @param {SceneView} view */
  const fit = (view) => {
    view.set.camera.lookAt(view.set.vector(centre));
    hud.fit(view, corners, FRAME.front);
  };
  mountScene(shell, makeWell, fit).then((view) => view && orbitByDragging(view, centre));
}
