// Keys and focus: a focused game gets its keys, and knows when it has lost them.

import { guardKeys } from "./guard.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** @type {Record<string, string>} */
const SIGNS = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓" };

/**
 * A key as a help text shows it.
 * @param {string} key
 */
export function keyLabel(key) {
  return SIGNS[key] ?? key[0].toUpperCase() + key.slice(1);
}

/**
 * The action of a key, by the letter on it. Its place counts only where a layout has no Latin letter, and for the
 * digits, which a French keyboard writes only with Shift.
 * @param {KeyboardEvent} event
 * @param {Record<string, string[]>} keymap
 */
function actionOf(event, keymap) {
  const find = (/** @type {string} */ key) => Object.keys(keymap).find((action) => keymap[action].includes(key));
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  const foreign = /^Key[A-Z]$/.test(event.code) && /^[^\p{Script=Latin}\p{P}\p{S}]$/u.test(key);
  return find(key) ?? (foreign || /^Digit\d$/.test(event.code) ? find(event.code.slice(-1).toLowerCase()) : undefined);
}

/**
 * Whether a key works the button, the field or the scrolling text that Tab has led to.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, currentTarget, key }) {
  if (target === currentTarget || /** @type {HTMLElement} */ (target).tabIndex < 0) return false;
  if (target instanceof HTMLInputElement) return true;
  return (target instanceof HTMLButtonElement ? /^(Enter| )$/ : /^(Arrow|Page|Home|End)/).test(key);
}

/**
 * The button of the pause card or the end card, once that can be seen.
 * @param {HTMLElement} root
 */
function defaultButton(root) {
  const buttons = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-default]")]);
  return buttons.find((node) => node.offsetParent && getComputedStyle(node).visibility === "visible");
}

/** @param {Shell} shell */
export function listenToKeys(shell) {
  const { root, signal } = shell;
  /** @type {Map<string, string>} the action of each key that is down, by the key's place */
  const down = new Map();

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (isForControl(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    const card = event.key === "Enter" && shell.frame.status !== "playing" && defaultButton(root);
    if (card) return card.click();
    const action = actionOf(event, shell.model.get("keymap"));
    if (!action) return;
    down.set(event.code, action);
    shell.hold(action);
  }

  /** @param {KeyboardEvent} event */
  function keyUp(event) {
    // macOS sends no keyup for a key that is let go while Command is held.
    for (const code of event.key === "Meta" ? [...down.keys()] : [event.code]) {
      const action = down.get(code);
      down.delete(code);
      if (action && ![...down.values()].includes(action)) shell.release(action);
    }
  }

  /** @param {FocusEvent} event */
  function focusOut(event) {
    if (root.contains(/** @type {Node | null} */ (event.relatedTarget))) return;
    down.clear();
    shell.blurred();
  }

  /** @param {PointerEvent} event */
  function pointerDown(event) {
    const target = /** @type {Element} */ (event.target);
    root.focus({ preventScroll: true });
    if (!target.closest("[data-keeps-pause]")) shell.input("wake");
  }

  // A pressed button must not take the focus, or the next Space would press it again.
  const keepFocus = (/** @type {MouseEvent} */ event) => {
    if (/** @type {Element} */ (event.target).closest("button, [data-keeps-focus]")) event.preventDefault();
  };

  guardKeys(root, signal, keyDown);
  root.addEventListener("focusin", () => shell.input("focus"), { signal });
  root.addEventListener("keyup", keyUp, { signal });
  root.addEventListener("focusout", focusOut, { signal });
  root.addEventListener("pointerdown", pointerDown, { capture: true, signal });
  root.addEventListener("mousedown", keepFocus, { signal });
}

/**
 * A held arrow acts again. Where a game sets no pace of its own, the browser's own repeat will do.
 * @param {Shell} shell
 */
export function repeatArrows(shell) {
  const repeat = (/** @type {KeyboardEvent} */ event) => {
    if (!event.repeat || shell.connection.waiting || isForControl(event)) return;
    const keymap = shell.model.get("keymap");
    const action = ["left", "right", "up", "down"].find((name) => keymap[name].includes(event.key.toLowerCase()));
    if (action) shell.press(action);
  };
  shell.root.addEventListener("keydown", repeat, { signal: shell.signal });
}
