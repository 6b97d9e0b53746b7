// What the two tetromino games share outside the scene: buttons for a touch screen, and help for remapped keys.

import { button, element, ICONS, icon, show } from "./dom.js";
import { keyLabel } from "./keyboard.js";

/** @typedef {import("./shell.js").Shell} Shell */
/** @typedef {keyof typeof NAMES} PadAction */

const NAMES = {
  left: "Move left",
  right: "Move right",
  soft_drop: "Soft drop",
  rotate_ccw: "Rotate counter-clockwise",
  rotate: "Rotate",
  hard_drop: "Hard drop",
  pause: "Pause",
  restart: "Restart",
};

/**
 * Adds the buttons, which show on a touch screen or from the first touch on.
 * @param {Shell} shell
 */
export function addPad(shell) {
  const pad = element("div", { class: "nbg-pad" });
  const actions = /** @type {PadAction[]} */ (Object.keys(NAMES)).filter((name) => name in shell.model.get("keymap"));
  const buttons = actions.map((action) => {
    const node = button("nbg-pad-key", NAMES[action], icon(ICONS[action]));
    node.dataset.action = action;
    if (action === "pause") node.dataset.keepsPause = "";
    shell.holdToPress(node, action);
    return node;
  });
  pad.append(...buttons);
  shell.stage.after(pad);
  const reveal = (/** @type {boolean} */ touch) => {
    show(pad, touch && !shell.frame.watching);
    shell.root.toggleAttribute("data-touch", !pad.hidden);
  };
  reveal(matchMedia("(any-pointer: coarse)").matches && !matchMedia("(pointer: fine)").matches);
  shell.root.addEventListener("pointerup", (event) => event.pointerType === "touch" && reveal(true), {
    signal: shell.signal,
  });
  // A slip of the thumb must not throw a game away.
  shell.onFrame(({ status }) => {
    show(buttons[actions.indexOf("restart")], status === "lost");
    show(buttons[actions.indexOf("pause")], status !== "lost");
  });
}

/**
 * The keys of some actions, as a help text shows them.
 * @param {Shell} shell
 * @param {string} joiner
 * @param {string[]} actions
 * @returns {string}
 */
export function keysOf(shell, joiner, ...actions) {
  return actions.flatMap((action) => shell.model.get("keymap")[action].map(keyLabel)).join(joiner) || "–";
}
