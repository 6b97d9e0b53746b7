// A review's verdict on one move, with the legend of its marks. It needs no kernel.

import { element, setText } from "../core/dom.js";

/** @typedef {import("../core/types.js").Verdict} Verdict */

/** @param {Verdict["legend"][number]} line */
function legendLine({ name, move, color, sign }) {
  const swatch = element("i", { "aria-hidden": "true" }, sign);
  swatch.style.background = color;
  return element("p", {}, swatch, element("span", {}, name), " ", element("bdi", { title: move }, move));
}

export function verdictBox() {
  const [words, legend] = [element("strong"), element("div")];
  const node = element("div", { class: "nbg-verdict", role: "status" }, words, legend);
  let shown = "";

  /**
   * @param {Verdict} verdict
   * @returns {boolean} whether it is another one
   */
  function update(verdict) {
    if (JSON.stringify(verdict) === shown) return false;
    shown = JSON.stringify(verdict);
    setText(words, verdict.words);
    legend.replaceChildren(...verdict.legend.map(legendLine));
    return true;
  }
  return { node, update };
}
