// The arcade's row of cards.

import { element } from "./dom.js";

/** @param {import("./types.js").Mount} mount */
export default function arcade({ model, el, signal }) {
  /** @type {{name: string, title: string, cover: string}[]} */
  const games = model.get("cards");
  const cards = games.map(({ name, title, cover }) => {
    const picture = element("img", { src: `data:image/webp;base64,${cover}`, alt: "", draggable: "false" });
    const card = element("button", { type: "button", "data-name": name }, picture, element("span", {}, title));
    const choose = () => {
      model.set("chosen", name);
      model.save_changes();
    };
    card.addEventListener("click", choose, { signal });
    return card;
  });
  const showChoice = () => {
    for (const card of cards) card.setAttribute("aria-pressed", `${card.dataset.name === model.get("chosen")}`);
  };
  model.on("change:chosen", showChoice);
  showChoice();
  el.append(element("div", { class: "nbg-arcade", role: "group", "aria-label": "Games" }, ...cards));
}
