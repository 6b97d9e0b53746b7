// What a review has that a replay has not: the verdict on the move that is shown, the chart and the blunders.

import { element } from "../core/dom.js";
import { reviewChart } from "./chart.js";
import { verdictBox } from "./verdict.js";

const WIDE = 720; // pixels of width from which the panel stands beside the picture, and not below it

/**
 * @param {import("../core/shell.js").Shell} shell
 * @param {(move: number) => void} go shows the position after so many whole moves
 * @param {HTMLElement} notes the panel of an agent's notes, which shares this one's column
 * @returns {{node: HTMLElement, update: () => void}}
 */
export function reviewPanel(shell, go, notes) {
  const { root, signal } = shell;
  const chart = reviewChart(shell.model.get("_setup").review, (number) => go(number - 1), signal);
  const verdict = verdictBox();
  const node = element("div", { class: "nbg-review-panel" }, verdict.node, chart.node, notes);

  function place() {
    const where = root.offsetWidth >= WIDE || root.matches("[data-short]") ? "beside" : "below";
    if (root.offsetWidth > 0 && root.dataset.review !== where) root.dataset.review = where;
  }

  function update() {
    const now = shell.frame.replay?.verdict;
    node.inert = shell.connection.state === "dead";
    if (!now) return;
    // The chart goes ahead of a click, and must come back if no picture follows.
    if (verdict.update(now) || node.inert || !shell.connection.waiting) chart.setCurrent(now.number);
  }

  root.dataset.review = innerWidth >= WIDE ? "beside" : "below";
  // Not within the observer's own round, in which another size would be an error.
  shell.onLayout(() => requestAnimationFrame(place));
  return { node, update };
}
