// Living in a notebook's page: how much of it can be seen, scrolling into view, and the saved picture beside us.

import { element } from "./dom.js";

/** What scrolls in JupyterLab and Notebook 7, in an output's own panel there, and in nbclassic. */
const SCROLLERS = ".jp-WindowedPanel-outer, .jp-MainAreaWidget, #site";
const MARGIN = 12;
const LEAST_ROOM = 200;
const AFTER_A_CLICK = 200; // milliseconds; the page must not move under a drag, or between the clicks of a double one

/**
 * Tells `listener` the height in which all of `node` could be seen at once, whenever that changes.
 * @param {HTMLElement} node
 * @param {AbortSignal} signal
 * @param {(room: number) => void} listener
 */
export function watchRoom(node, signal, listener) {
  let room = 0;
  /** @type {Element | null} */
  let scroller = null;
  const measure = () => {
    if (!node.isConnected || document.fullscreenElement) return;
    const found = node.closest(SCROLLERS);
    if (found && found !== scroller) resizes.observe(found);
    scroller = found;
    // VS Code shows outputs in a frame that is far taller than its window.
    const tall = outerHeight > 0 && innerHeight > 3 * outerHeight;
    const seen = Math.min(tall ? outerHeight - 200 : innerHeight, scroller?.clientHeight || innerHeight);
    const now = Math.max(LEAST_ROOM, seen - MARGIN);
    if (now !== room) listener(now);
    room = now;
  };
  // Changing a size while sizes are being reported would be an error in the console.
  const resizes = new ResizeObserver(() => requestAnimationFrame(measure));
  resizes.observe(node);
  window.addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => resizes.disconnect());
  measure();
}

/**
 * Scrolls no further than it takes to show all of a game, and of the arcade's cards above it if there is room.
 * @param {HTMLElement} root
 */
export function reveal(root) {
  if (document.fullscreenElement) return;
  for (const node of [root.closest(".nbg-arcade-box"), root]) node?.scrollIntoView({ block: "nearest" });
}

/**
 * Reveals a game whenever the player gives it the focus.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function revealOnFocus(root, signal) {
  const options = { capture: true, signal };
  let [focused, wanted, pointing, timer] = [false, false, false, 0];
  const now = () => {
    if (wanted && focused) reveal(root);
    wanted = false;
  };
  /** @type {Record<string, () => void>} */
  const listeners = {
    focusin() {
      wanted ||= !focused;
      focused = true;
      if (!pointing) now();
    },
    // A window that goes to the back keeps its focused element, and coming back to it is no reason to scroll.
    focusout() {
      setTimeout(() => {
        focused = root.contains(document.activeElement);
      });
    },
    pointerdown() {
      pointing = true;
      clearTimeout(timer);
    },
  };
  for (const [type, listener] of Object.entries(listeners)) root.addEventListener(type, listener, options);
  const lifted = (/** @type {PointerEvent} */ event) => {
    if (pointing && event.type === "pointerup") timer = setTimeout(now, AFTER_A_CLICK);
    pointing = false;
  };
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) addEventListener(type, lifted, options);
}

/**
 * Hides the picture that widgets/still.py has put before a widget's output, for as long as `root` is in the page.
 * @param {HTMLElement} root
 * @param {string} id the widget's
 * @param {AbortSignal} signal
 */
export function hideStill(root, id, signal) {
  const still = `.nbg-still-${id}`;
  const output = `:is(.jp-OutputArea-child, .output_area, .output_container):has(${still})`;
  root.append(element("style", {}, `${still}, ${output}:not(:has(.nbgames, .nbg-arcade)) { display: none }`));
  // A widget that is closed leaves nothing behind.
  signal.addEventListener("abort", () => {
    for (const node of document.querySelectorAll(still)) node.toggleAttribute("hidden", true);
  });
}
