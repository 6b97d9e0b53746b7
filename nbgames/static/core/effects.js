// Brief flourishes over a picture. They take no input and hold nothing up, and there are none under reduced motion.

import { element } from "./dom.js";

/** @typedef {import("./shell.js").Shell} Shell */

const SPARKS = 10;

/** @param {Shell} shell */
const isWanted = (shell) => shell.onScreen && !shell.reducedMotion;

/**
 * Puts `node` into `holder` for as long as its animation lasts.
 * @param {HTMLElement} holder
 * @param {HTMLElement} node
 * @param {Keyframe[]} path
 * @param {KeyframeAnimationOptions} timing
 */
function pass(holder, node, path, timing) {
  node.classList.add("nbg-passing");
  node.setAttribute("aria-hidden", "true");
  const remove = () => node.remove();
  holder.appendChild(node).animate(path, timing).finished.then(remove, remove);
}

/**
 * A ring and sparks that fly out from a point of `holder`.
 * @param {Shell} shell
 * @param {HTMLElement} holder
 * @param {{x: number, y: number, reach: number, delay?: number}} where in pixels, and milliseconds
 */
export function burst(shell, holder, { x, y, reach, delay = 0 }) {
  if (!isWanted(shell)) return;
  const style = `left: ${x}px; top: ${y}px; --reach: ${reach}px`;
  const timing = { duration: 520, delay, easing: "cubic-bezier(0.2, 0.7, 0.4, 1)" };
  const spread = [
    { scale: 0.3, opacity: 0.9 },
    { scale: 1, opacity: 0 },
  ];
  pass(holder, element("i", { class: "nbg-ring", style }), spread, timing);
  for (let index = 0; index < SPARKS; index++) {
    const [angle, far] = [(2 * Math.PI * (index + Math.random())) / SPARKS, reach * (0.8 + 0.7 * Math.random())];
    const path = [
      { translate: "0 0", opacity: 1 },
      { scale: 1, opacity: 1, offset: 0.75 },
      { translate: `${far * Math.cos(angle)}px ${far * Math.sin(angle)}px`, scale: 0.3, opacity: 0 },
    ];
    pass(holder, element("i", { class: "nbg-spark", style }), path, timing);
  }
}

/**
 * Swells a figure that has just risen.
 * @param {Shell} shell
 * @param {HTMLElement} node
 */
export function bump(shell, node, delay = 0) {
  if (isWanted(shell)) node.animate({ scale: [1, 1.16, 1] }, { duration: 320, delay, easing: "ease-out" });
}

/**
 * Lets some words rise and fade. The style sheet says where.
 * @param {Shell} shell
 * @param {HTMLElement} holder
 * @param {HTMLElement} node
 */
export function banner(shell, holder, node) {
  if (!isWanted(shell)) return;
  const path = [
    { opacity: 0, transform: "translateY(10px) scale(0.9)", easing: "ease-out" },
    { opacity: 1, transform: "none", offset: 0.15 },
    { opacity: 1, transform: "none", offset: 0.7, easing: "ease-in" },
    { opacity: 0, transform: "translateY(-14px)" },
  ];
  pass(holder, node, path, { duration: 1200 });
}
