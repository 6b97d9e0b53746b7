// What the two tetromino games share outside the scene: buttons for a touch screen, and help for remapped keys.

import { button, element, ICONS, icon } from "./dom.js";
import { keyLabel } from "./keyboard.js";

/** @typedef {import("./shell.js").Shell} Shell */
/** @typedef {keyof typeof NAMES} PadAction */

const NAMES = {
  left: "Move left",
  right: "Move right",
  soft_drop: "Soft drop",
  hold: "Hold",
  rotate_ccw: "Rotate counter-clockwise",
  rotate: "Rotate",
  hard_drop: "Hard drop",
};
const DRAWINGS = { ...ICONS, hold: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4" };

/**
 * Adds the buttons, which show when the game is played by touch.
 * @param {Shell} shell
 */
export function addPad(shell) {
  const pad = element("div", { class: "nbg-pad" });
  const actions = /** @type {PadAction[]} */ (Object.keys(NAMES)).filter((name) => name in shell.model.get("keymap"));
  const buttons = actions.map((action) => {
    const node = button("nbg-pad-key", NAMES[action], icon(DRAWINGS[action]));
    node.dataset.action = action;
    shell.holdToPress(node, action);
    return node;
  });
  pad.append(...buttons);
  shell.stage.after(pad);
}

/**
 * The keys of some actions, as a help text shows them; empty if they have none.
 * @param {Shell} shell
 * @param {string} joiner
 * @param {string[]} actions
 * @returns {string}
 */
export function keysOf(shell, joiner, ...actions) {
  return actions.flatMap((action) => shell.model.get("keymap")[action]?.map(keyLabel) ?? []).join(joiner);
}
