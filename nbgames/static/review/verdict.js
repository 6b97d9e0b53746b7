// A review's verdict on one move, with the legend of its marks. It needs no kernel.

import { element, setText, show } from "../core/dom.js";

/** @typedef {import("../core/types.js").Verdict & {note?: string}} Verdict */

/** @param {Verdict["legend"][number]} line */
function legendLine({ name, move, color, sign }) {
  const swatch = element("i", { "aria-hidden": "true" }, sign);
  swatch.style.background = color;
  return element("p", {}, swatch, element("span", {}, name), " ", element("bdi", { title: move }, move));
}

export function verdictBox() {
  const [words, note, legend] = [element("strong"), element("small", { hidden: "" }), element("div")];
  const node = element("div", { class: "nbg-verdict", role: "status" }, words, note, legend);
  let shown = "";

  /**
   * @param {Verdict} verdict
   * @returns {boolean} whether it is another one
   */
  function update(verdict) {
    if (JSON.stringify(verdict) === shown) return false;
    shown = JSON.stringify(verdict);
    setText(words, verdict.words);
    setText(note, verdict.note ?? "");
    if (verdict.note !== undefined) show(note, true); // it keeps its room from then on
    legend.replaceChildren(...verdict.legend.map(legendLine));
    return true;
  }
  return { node, update };
}
