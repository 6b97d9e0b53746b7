// A panel that a button of the arcade opens over the game.

/**
 * Esc and its button close it and give the game the keys. It also closes when the player goes elsewhere.
 * @param {import("../puzzles/header.js").Header} header
 * @param {HTMLElement} opener
 * @param {HTMLElement} panel it has `data-open` while it is
 * @returns {() => void} closes it
 */
export function popup({ signal, leave }, opener, panel) {
  const isOpen = () => panel.hasAttribute("data-open");
  const setOpen = (/** @type {boolean} */ open) => {
    panel.toggleAttribute("data-open", open);
    opener.setAttribute("aria-expanded", `${open}`);
  };
  setOpen(false);
  panel.tabIndex = -1;

  opener.addEventListener("click", () => {
    setOpen(!isOpen());
    if (isOpen()) panel.focus({ preventScroll: true });
    else leave();
  });
  const closeOnEscape = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || !isOpen()) return;
    event.stopPropagation();
    setOpen(false);
    leave();
  };
  for (const node of [opener, panel]) node.addEventListener("keydown", closeOnEscape);
  const closeFromOutside = (/** @type {Event} */ event) => {
    // Closing may move the buttons beside the opener from under a finger. Another panel closes this one by its focus.
    const target = /** @type {Element} */ (event.target);
    const isBeside = target.closest?.("button")?.parentElement === opener.parentElement;
    if (isOpen() && !isBeside && !panel.contains(target)) setOpen(false);
  };
  for (const type of ["focusin", "pointerdown"]) {
    document.addEventListener(type, closeFromOutside, { capture: true, signal });
  }
  return () => setOpen(false);
}
