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
export function actionOf(event, keymap) {
  const find = (/** @type {string} */ key) => Object.keys(keymap).find((action) => keymap[action].includes(key));
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  const foreign = /^Key[A-Z]$/.test(event.code) && /^[^\p{Script=Latin}\p{P}\p{S}]$/u.test(key);
  return find(key) ?? (foreign || /^Digit\d$/.test(event.code) ? find(event.code.slice(-1).toLowerCase()) : undefined);
}

/**
 * Whether a key works the button, the field or the scrolling text that Tab has led to.
 * @param {KeyboardEvent} event
 */
export function isForControl({ target, currentTarget, key }) {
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

/** The keys of one game that are down. They come from its root, or from its race. */
export class Keys {
  /** Whether a held arrow acts again, at the browser's own pace. */
  repeatsArrows = false;
  /** @type {(action: string, event: KeyboardEvent) => boolean} a game's way to deal with a key in the page alone */
  takes = () => false;
  /** @type {Map<string, string>} the action of each key that is down, by the key's place */
  #down = new Map();
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /** @param {KeyboardEvent} event */
  down(event) {
    const shell = this.#shell;
    const action = actionOf(event, shell.model.get("keymap"));
    if (action && this.takes(action, event)) return;
    if (action && !event.repeat) {
      this.#down.set(event.code, action);
      shell.hold(action);
    } else if (action && this.repeatsArrows && /^(left|right|up|down)$/.test(action) && !shell.connection.waiting) {
      shell.press(action);
    }
  }

  /** @param {KeyboardEvent} event */
  up(event) {
    // macOS sends no keyup for a key that is let go while Command is held.
    for (const code of event.key === "Meta" ? [...this.#down.keys()] : [event.code]) {
      const action = this.#down.get(code);
      this.#down.delete(code);
      if (action && ![...this.#down.values()].includes(action)) this.#shell.release(action);
    }
  }

  clear() {
    this.#down.clear();
  }
}

/**
 * A pressed button must not take the focus, or the next Space would press it again.
 * @param {MouseEvent} event
 */
export function keepFocus(event) {
  if (/** @type {Element} */ (event.target).closest("button, [data-keeps-focus]")) event.preventDefault();
}

/** @param {Shell} shell */
export function listenToKeys(shell) {
  const { root, signal, keys } = shell;

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (isForControl(event)) return;
    event.preventDefault();
    const card = event.key === "Enter" && !event.repeat && shell.frame.status !== "playing" && defaultButton(root);
    if (card) card.click();
    else keys.down(event);
  }

  /** @param {FocusEvent} event */
  function focusOut(event) {
    if (!root.contains(/** @type {Node | null} */ (event.relatedTarget))) shell.blurred();
  }

  /** @param {PointerEvent} event */
  function pointerDown(event) {
    const target = /** @type {Element} */ (event.target);
    root.focus({ preventScroll: true });
    if (!target.closest("[data-keeps-pause]")) shell.input("wake");
  }

  guardKeys(root, signal, keyDown);
  root.addEventListener("focusin", () => shell.input("focus"), { signal });
  root.addEventListener("keyup", (event) => keys.up(event), { signal });
  root.addEventListener("focusout", focusOut, { signal });
  root.addEventListener("pointerdown", pointerDown, { capture: true, signal });
  root.addEventListener("mousedown", keepFocus, { signal });
}

/**
 * A held arrow acts again. Where a game sets no pace of its own, the browser's own repeat will do.
 * @param {Shell} shell
 */
export function repeatArrows(shell) {
  shell.keys.repeatsArrows = true;
}
