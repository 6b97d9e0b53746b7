// What a game says of its keys: which ones a player has in a race, and that any of them ends an automatic pause.

import { element, setText, show } from "./dom.js";
import { keyLabel } from "./keyboard.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** The actions of the arrows, in the order of W, A, S and D. */
export const WAYS = ["up", "left", "down", "right"];

/**
 * A line under the stage, which shows in a race. It leaves out actions that have no key.
 * @param {Shell} shell
 * @param {(picture: any) => [words: string, actions: string[]][]} meanings
 */
export function addKeyLine(shell, meanings) {
  if (!shell.frame.race) return;
  const line = element("div", { class: "nbg-key-line tex2jax_ignore mathjax_ignore" });
  let shown = "";
  const update = () => {
    const keymap = shell.model.get("keymap");
    const firstKey = (/** @type {string} */ action) => keymap[action].slice(0, 1).map(keyLabel);
    const entries = meanings(shell.frame.picture)
      .map(([words, actions]) => ({ words, keys: actions.flatMap(firstKey) }))
      .filter(({ keys }) => keys.length > 0);
    if (shown === JSON.stringify(entries)) return;
    shown = JSON.stringify(entries);
    const cap = (/** @type {string} */ key) => element("kbd", {}, key);
    line.replaceChildren(...entries.map(({ words, keys }) => element("span", {}, ...keys.map(cap), words)));
  };
  shell.onOption("keymap", update);
  shell.onFrame(update);
  shell.stage.after(line);
}

/**
 * For a pause card. It shows in a pause that nobody asked for, and names the keys only while the game has them.
 * @param {Shell} shell
 */
export function resumeNote(shell) {
  const node = element("span", { class: "nbg-resume-note" });
  const update = () => {
    const byPointer = shell.touch ? "Tap to go on." : "Click to go on.";
    const hasKeys = !shell.touch && shell.root.matches(":focus-within");
    const words = hasKeys ? "Press a game key or click to go on." : byPointer;
    setText(node, shell.frame.pause === "auto" ? words : "");
    show(node, shell.frame.pause === "auto");
  };
  shell.onFrame(update);
  for (const type of ["focusin", "focusout"]) shell.root.addEventListener(type, update, { signal: shell.signal });
  return node;
}
