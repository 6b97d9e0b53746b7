// Keys and focus: a focused game gets its keys, the notebook gets none of them, and there is always a way out.

/** @typedef {import("./shell.js").Shell} Shell */

const SUPPRESS = "data-lm-suppress-shortcuts";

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
 * Shortcuts such as Ctrl+S and Shift+Enter, and the function keys, stay the host's.
 * @param {KeyboardEvent} event
 */
function isForHost(event) {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  return chord || (event.shiftKey && event.key === "Enter") || /^F\d+$/.test(event.key);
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

/** @param {HTMLElement} root */
function leave(root) {
  const outer = root.parentElement?.closest(".jp-Cell, .cell") ?? root.parentElement?.closest("[tabindex]");
  if (outer instanceof HTMLElement) outer.focus({ preventScroll: true });
  if (document.activeElement === root) root.blur();
}

/** @param {Shell} shell */
export function listenToKeys(shell) {
  const { root, signal } = shell;
  /** @type {Map<string, string>} the action of each key that is down, by the key's place */
  const down = new Map();
  root.setAttribute(SUPPRESS, "true");

  // JupyterLab looks for the attribute on the document, before the event gets here.
  const beforeHost = (/** @type {KeyboardEvent} */ event) => {
    if (!root.contains(/** @type {Node} */ (event.target))) return;
    if (isForHost(event)) root.removeAttribute(SUPPRESS);
    else root.setAttribute(SUPPRESS, "true");
  };
  window.addEventListener("keydown", beforeHost, { capture: true, signal });

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (isForHost(event)) return;
    event.stopPropagation();
    if (event.key === "Tab") return;
    event.preventDefault();
    if (event.key === "Escape") return leave(root);
    const action = actionOf(event, shell.model.get("keymap"));
    if (!action || event.repeat) return;
    down.set(event.code, action);
    shell.press(action);
  }

  /** @param {KeyboardEvent} event */
  function keyUp(event) {
    if (!isForHost(event)) event.stopPropagation();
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
    if (/** @type {Element} */ (event.target).closest("button")) event.preventDefault();
  };

  root.addEventListener("keydown", keyDown, { signal });
  root.addEventListener("keyup", keyUp, { signal });
  root.addEventListener("focusout", focusOut, { signal });
  root.addEventListener("pointerdown", pointerDown, { capture: true, signal });
  root.addEventListener("mousedown", keepFocus, { signal });
}
