// Keeping keys from the notebook: none that is pressed in a part of ours reaches it, and there is always a way out.

const SUPPRESS = "data-lm-suppress-shortcuts";

/**
 * Shortcuts such as Ctrl+S and Shift+Enter, and the function keys, stay the host's.
 * @param {KeyboardEvent} event
 */
function isForHost(event) {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  return chord || (event.shiftKey && event.key === "Enter") || /^F\d+$/.test(event.key);
}

/** @param {HTMLElement} root */
function leave(root) {
  if (document.fullscreenElement) return void document.exitFullscreen();
  const outer = root.parentElement?.closest(".jp-Cell, .cell") ?? root.parentElement?.closest("[tabindex]");
  if (outer instanceof HTMLElement) outer.focus({ preventScroll: true });
  if (root.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => void} [pressed] gets each key that is neither the host's nor a way out
 */
export function guardKeys(root, signal, pressed) {
  root.setAttribute(SUPPRESS, "true");

  // JupyterLab looks for the attribute on the document, before the event gets here.
  const beforeHost = (/** @type {KeyboardEvent} */ event) => {
    if (!root.contains(/** @type {Node} */ (event.target))) return;
    if (isForHost(event)) root.removeAttribute(SUPPRESS);
    else root.setAttribute(SUPPRESS, "true");
  };

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (isForHost(event)) return;
    event.stopPropagation();
    if (event.key === "Escape") leave(root);
    else if (event.key !== "Tab") pressed?.(event);
  }

  window.addEventListener("keydown", beforeHost, { capture: true, signal });
  root.addEventListener("keydown", keyDown, { signal });
  root.addEventListener("keyup", (event) => isForHost(event) || event.stopPropagation(), { signal });
}
