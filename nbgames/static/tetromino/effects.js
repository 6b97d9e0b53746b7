// What celebrates cleared rows and a new level. It is laid over the picture, so it costs no drawing of the scene.

import { element } from "../core/dom.js";
import { wellSize } from "./well.js";

/** @typedef {import("./hud.js").Hud} Hud */
/** @typedef {{x: number, y: number}} Spot */

const NAMES = ["", "", "DOUBLE", "TRIPLE", "FOUR ROWS"];
const SPARKS = 24; // at most, for one clear

/**
 * Shows a node at a spot for one animation.
 * @param {HTMLElement} layer
 * @param {HTMLElement} node
 * @param {Spot} spot
 * @param {Keyframe[]} path
 * @param {number} duration
 */
function flash(layer, node, { x, y }, path, duration) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
  const animation = layer.appendChild(node).animate(path, { duration, fill: "both" });
  animation.onfinish = animation.oncancel = () => node.remove();
}

/**
 * Words that pop up, drift upwards and fade.
 * @param {number} rise in pixels
 * @returns {Keyframe[]}
 */
const popUp = (rise) => [
  { transform: "scale(0.6)", opacity: 0, easing: "ease-out" },
  { transform: "scale(1.1)", opacity: 1, offset: 0.14 },
  { transform: `translateY(${-0.6 * rise}px)`, opacity: 1, offset: 0.7 },
  { transform: `translateY(${-rise}px)`, opacity: 0 },
];

/** @param {Hud} hud */
export function addEffects(hud) {
  const { shell } = hud;
  const layer = hud.node.appendChild(element("div", { class: "wl-effects", "aria-hidden": "true" }));
  shell.onFrame(({ picture }, effects) => {
    const { locate } = hud;
    const [cleared, level] = ["rows", "level"].map((kind) => effects.findLast((effect) => effect.kind === kind));
    if (!(cleared || level) || !locate || shell.reducedMotion || !shell.onScreen) return;
    const { rows, columns } = wellSize(picture);
    const cell = (locate(rows, 0).y - locate(0, 0).y) / rows;
    layer.style.fontSize = `${Math.max(12, Math.min(24, 0.8 * cell))}px`;
    if (cleared) {
      // A quick agent would heap them up.
      for (const old of layer.querySelectorAll(".wl-spark, .wl-points")) old.remove();
      const count = Math.min(SPARKS, columns * cleared.rows.length);
      for (let index = 0; index < count; index++) {
        const column = ((index + 0.5) * columns) / count;
        const color = picture.colors["IOTSZJL"[index % 7]];
        const [across, up] = [(column - columns / 2) * 0.5 + Math.random() - 0.5, 0.6 + 2 * Math.random()];
        const path = [
          { transform: "none", easing: "ease-out" },
          { transform: `translate(${0.6 * across * cell}px, ${-up * cell}px)`, opacity: 1, easing: "ease-in" },
          { transform: `translate(${across * cell}px, ${(1 - up) * cell}px) rotate(200deg) scale(0.4)`, opacity: 0 },
        ];
        const spark = element("i", { class: "wl-spark" });
        spark.style.color = color;
        flash(layer, spark, locate(cleared.rows[index % cleared.rows.length] + 0.5, column), path, 520);
      }
      const name = NAMES[Math.min(cleared.rows.length, 4)];
      const points = element("div", { class: "wl-points" }, element("small", {}, name), `+${cleared.points}`);
      flash(layer, points, locate(Math.max(2, cleared.rows[0] - 0.5), columns / 2), popUp(1.5 * cell), 800);
    }
    if (level) {
      layer.querySelector(".wl-level")?.remove();
      const words = element("div", { class: "wl-level" }, `LEVEL ${level.level}`);
      flash(layer, words, locate(0.32 * rows, columns / 2), popUp(0.5 * cell), 1100);
    }
  });
}
