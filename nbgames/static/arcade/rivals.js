// Whom to race in the arcade.

import { element, show } from "../core/dom.js";

const RIVALS = {
  easy: ["Easy", "A slow agent"],
  medium: ["Medium", "A steady agent"],
  hard: ["Hard", "A quick agent"],
  friend: ["Friend", "Two people at one keyboard"],
};

/** @param {import("../puzzles/header.js").Header} header */
export function makeRivals({ ask, onState }) {
  const buttons = Object.entries(RIVALS).map(([rival, [label, title]]) => {
    const node = element("button", { type: "button", "data-rival": rival, title }, label);
    node.addEventListener("click", () => ask({ do: "rival", rival }, node));
    return node;
  });
  const heading = element("span", { "aria-hidden": "true" }, "Race an agent, or a friend");
  const group = element("div", { class: "nbg-rivals", role: "group", "aria-label": "Rival" }, heading, ...buttons);
  onState(({ mode, rival }) => {
    show(group, mode === "race");
    for (const node of buttons) node.setAttribute("aria-pressed", `${node.dataset.rival === rival}`);
  });
  return group;
}
