// The question before the download of a game that is not over. While it is up, it has the keys and the pointer.

import { element, show } from "./dom.js";
import { guardKeys } from "./guard.js";

const TITLE = "Download before the end?";
const WHY = "The file shows all that is still hidden.";
const COST = "Moves after the download count as helped, even if you restart the same game.";

/**
 * @param {import("./shell.js").Shell} shell
 * @param {() => void} agreed
 */
export function downloadWarning({ root, signal }, agreed) {
  const [cancel, agree] = ["Cancel", "Download anyway"].map((label) =>
    element("button", { class: "nbg-tool", type: "button" }, label),
  );
  const about = { role: "alertdialog", "aria-label": TITLE, "aria-description": `${WHY} ${COST}` };
  const words = [element("strong", {}, TITLE), element("p", {}, WHY), element("p", {}, COST)];
  const box = element("div", about, ...words, element("div", {}, cancel, agree));
  const node = element(
    "div",
    { class: "nbg-warning", hidden: "", "data-keeps-pause": "", "data-keeps-focus": "" },
    box,
  );

  function holdFocus() {
    const focused = document.activeElement;
    if (!node.hidden && root.contains(focused) && !node.contains(focused)) cancel.focus({ preventScroll: true });
  }

  function open() {
    show(node, true);
    holdFocus();
  }

  function close() {
    show(node, false);
    root.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  function clicked({ target, detail }) {
    if (target === node && detail > 1) return; // the rest of a double click on the Download button
    if (target === node || target === cancel || target === agree) close();
    if (target === agree) agreed();
  }

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    const { key, repeat, target } = event;
    if (key === "Escape") close();
    else if (/^(Tab|Arrow)/.test(key)) (target === cancel ? agree : cancel).focus({ preventScroll: true });
    else if (!repeat) return; // a key that is still held from before must not answer
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  node.addEventListener("click", clicked, { signal });
  node.addEventListener("keydown", keyDown, { signal });
  guardKeys(node, signal);
  root.addEventListener("focusin", holdFocus, { signal });
  return { node, open };
}
