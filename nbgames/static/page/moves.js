// A published replay's list of moves. Tab passes over its buttons, since the slider's keys lead to the same places.

import { element } from "../core/dom.js";
import { reveal } from "../review/chart.js";

/**
 * @param {import("./types.js").PageData} data
 * @param {(number: number) => void} choose is told the move that was clicked, counted from 1
 * @returns {{node: HTMLElement, setCurrent: (number: number) => void}}
 */
export function moveList({ scenes, starts, skipped }, choose) {
  const buttons = starts.map((start, index) => {
    const { move = "", points = "" } = scenes[start];
    const button = element(
      "button",
      { type: "button", tabindex: "-1", title: move },
      element("b", {}, `${skipped + index + 1}`),
      element("bdi", {}, move),
      element("span", {}, points.replace(/^\d/, "+$&")),
    );
    button.addEventListener("click", () => choose(index + 1));
    return button;
  });
  const list = element("ol", { tabindex: "0", "aria-label": "Moves" }, ...buttons.map((b) => element("li", {}, b)));
  const node = element("section", { class: "nbg-page-moves" }, element("h2", {}, "Moves"), list);
  node.hidden = buttons.length === 0;

  /** @param {number} number */
  function setCurrent(number) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    buttons[number - 1]?.setAttribute("aria-current", "true");
    const button = buttons[number - 1] ?? buttons.at(-1);
    if (button) reveal(button, list);
  }
  return { node, setCurrent };
}
