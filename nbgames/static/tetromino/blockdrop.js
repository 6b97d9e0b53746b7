// BlockDrop 3D: the HUD, and a camera that orbits the well.

import { element, setText, show } from "../core/dom.js";
import { addPad, keysOf } from "../core/pad.js";
import { Shell } from "../core/shell.js";
import { steer } from "../core/steering.js";
import { mountScene } from "../renderers/three.js";
import { makeWell, wellCorners, withPiece } from "./well.js";

/** @typedef {import("../renderers/view.js").SceneView} SceneView */
/** @typedef {import("../renderers/set.js").Point} Point */

/** @type {Point} */
const CENTRE = [0, 10, 0];
const CORNERS = wellCorners(0.45, 0.75);
const [MAX_TURN, MIN_TILT, MAX_TILT] = [0.85, -0.12, 0.7]; // radians; beyond them the well is hard to read
const GAP = 12;

/** @param {Shell} shell */
function helpText(shell) {
  const keys = (/** @type {string[]} */ ...actions) => keysOf(shell, "/", ...actions);
  const move = keys("left", "right", "soft_drop").replace("←/→/↓", "Arrows");
  const turn = `${keys("rotate").replace("↑", "Up")} rotate • ${keys("rotate_ccw")} CCW`;
  return `${move} move • ${turn} • ${keys("hard_drop")} hard drop • ${keys("pause")} pause • ${keys("restart")} restart`;
}

/** @param {Shell} shell */
function addHud(shell) {
  const [score, lines, level] = [0, 1, 2].map(() => element("div"));
  const status = element("div", { class: "bd-status" });
  const help = element("div", { class: "bd-help" });
  const title = element("div", { class: "bd-title" }, "BlockDrop 3D");
  const figures = element("div", { class: "bd-figures" }, score, lines, level);
  const hud = element("div", { class: "bd-hud" }, title, figures, status, help);
  const banner = element("div", { class: "bd-won" }, "Goal reached!");
  shell.stage.append(hud, banner);
  const update = () => {
    const { picture, status: state } = shell.frame;
    const byKey = !shell.touch && !shell.frame.watching && shell.model.get("keymap").restart.length > 0;
    const ending = picture.end_reason === "out_of_moves" ? "NO PIECES" : "GAME OVER";
    const lost = byKey ? `${ending} (${keysOf(shell, "/", "restart")} to restart)` : ending;
    setText(score, `Score: ${picture.score}`);
    setText(lines, `Lines: ${picture.lines}`);
    setText(level, `Level: ${picture.level}`);
    setText(status, `Status: ${{ playing: "Playing", paused: "Paused", lost, won: "GOAL REACHED" }[state]}`);
    setText(help, helpText(shell));
    show(banner, state === "won");
  };
  shell.onFrame(update);
  shell.onOption("keymap", update);
  return hud;
}

/**
 * The part of the stage that the HUD leaves to the well: beside it, or under it where it spans the top.
 * @param {Shell} shell
 * @param {HTMLElement} hud
 */
function freeBox({ size: { width, height } }, hud) {
  const beside = hud.offsetWidth < width * 0.6;
  const x = (beside ? hud.offsetLeft + hud.offsetWidth : 0) + GAP;
  const y = beside ? GAP : hud.offsetTop + hud.offsetHeight + GAP / 2;
  return { x, y, width: width - x - GAP, height: height - y - GAP };
}

/** @param {SceneView} view */
function orbitByDragging({ shell, set }) {
  const { stage, signal } = shell;
  const clamp = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ high) =>
    Math.max(low, Math.min(high, value));
  /** @type {{x: number, y: number, offset: any, moved: boolean} | null} */
  let drag = null;

  /** @param {PointerEvent} event */
  function start(event) {
    if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
    const offset = set.camera.position.clone().sub(set.vector(CENTRE));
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
    set.camera.position.copy(direction.multiplyScalar(reach).add(set.vector(CENTRE)));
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
  const hud = addHud(shell);
  addPad(shell);
  steer(shell, withPiece);
  /** @param {SceneView} view */
  const fit = (view) => {
    view.set.camera.lookAt(view.set.vector(CENTRE));
    view.frame(CORNERS, freeBox(shell, hud), shell.size.width / 2);
  };
  mountScene(shell, makeWell, fit).then((view) => view && orbitByDragging(view));
}
