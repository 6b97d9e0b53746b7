// The question before the download of a deal that can still be played. While it is up, it has the keys and the pointer.

import { element, show } from "./dom.js";
import { guardKeys } from "./guard.js";

const WHY = "The file shows all that is hidden.";
const BEFORE_THE_END = {
  title: "Download before the end?",
  cost: "Moves after the download count as helped, even if you restart the same game.",
  yes: "Download anyway",
};
const AFTER_THE_END = {
  title: "Was that your last try?",
  cost: "If you play the same game again after the download, it counts as helped.",
  yes: "Yes, download",
};

/**
 * @param {import("./shell.js").Shell} shell
 * @param {() => void} agreed
 */
export function downloadWarning(shell, agreed) {
  const { root, signal } = shell;
  const [cancel, agree] = ["Cancel", ""].map((label) =>
    element("button", { class: "nbg-tool", type: "button" }, label),
  );
  const [title, cost] = [element("strong"), element("p")];
  const box = element("div", { role: "alertdialog" }, title, element("p", {}, WHY), cost);
  box.append(element("div", {}, cancel, agree));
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
    const words = shell.frame.card === "over" ? AFTER_THE_END : BEFORE_THE_END;
    [title.textContent, cost.textContent, agree.textContent] = [words.title, words.cost, words.yes];
    box.setAttribute("aria-label", words.title);
    box.setAttribute("aria-description", `${WHY} ${words.cost}`);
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
