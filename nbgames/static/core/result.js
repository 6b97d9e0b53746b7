// What the arcade adds to a game's end card: the time, a figure or two, and a word on the best score.

import { element, show } from "./dom.js";

/** @typedef {{figures: [label: string, value: string][], remark: string, isBest: boolean}} Result */

/**
 * It is hidden unless the frame has a `result`, and takes its colour from the card around it.
 * @param {import("./shell.js").Shell} shell
 */
export function resultBox(shell) {
  const node = element("span", { class: "nbg-result", hidden: "" });
  let shown = "null";
  shell.onFrame((frame) => {
    const { result = null } = /** @type {{result?: Result | null}} */ (frame);
    if (JSON.stringify(result) === shown) return;
    shown = JSON.stringify(result);
    show(node, result !== null);
    if (!result) return;
    const figures = result.figures.map(([label, value]) =>
      element("span", {}, element("small", {}, label), " ", element("b", {}, value), " "),
    );
    const remark = element("span", { class: "nbg-remark" }, result.remark);
    remark.toggleAttribute("data-best", result.isBest);
    node.replaceChildren(element("span", { class: "nbg-figures" }, ...figures), remark);
  });
  return node;
}
