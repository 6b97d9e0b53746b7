// The arcade's row of cards, and the choice between free play and puzzles.

import { element, ICONS, icon, setText, show } from "../core/dom.js";
import { mountHeader } from "../puzzles/strip.js";

/** @typedef {import("../puzzles/strip.js").Ask} Ask */
/** @typedef {import("../core/types.js").Model} Model */

const MODES = { free: "Free play", ladder: "Puzzles", today: "Today" };

/**
 * @param {Model} model
 * @param {Ask} ask
 */
function makeCards(model, ask) {
  const row = element("div", { class: "nbg-arcade", role: "group", "aria-label": "Games" });

  /** @param {{name: string, title: string, cover: string}} game */
  function makeCard({ name, title, cover }) {
    const picture = element("img", { src: `data:image/webp;base64,${cover}`, alt: "", draggable: "false" });
    const words = element("span", {}, element("b", {}, title), " ", element("small"));
    const card = element("button", { type: "button", "data-name": name }, picture, words);
    card.addEventListener("click", () => ask({ do: "game", name }, card));
    return card;
  }

  function update() {
    const { chosen, best } = JSON.parse(model.get("state"));
    const scores = new Map(Object.entries(best));
    for (const card of row.querySelectorAll("button")) {
      const score = scores.get(card.dataset.name ?? "");
      card.setAttribute("aria-pressed", `${card.dataset.name === chosen}`);
      setText(card.getElementsByTagName("small")[0], score ? `Best ${score.toLocaleString("en")}` : "");
    }
  }

  function fill() {
    row.replaceChildren(...model.get("cards").map(makeCard));
    update();
  }

  model.on("change:state", update);
  model.on("change:cards", fill);
  fill();
  return row;
}

/**
 * @param {Model} model
 * @param {Ask} ask
 */
function makeModes(model, ask) {
  const [climbed, tick] = [element("small"), element("small", { role: "img" }, icon(ICONS.tick))];
  tick.setAttribute("aria-label", "solved");
  const buttons = Object.entries(MODES).map(([mode, label]) => {
    const detail = { ladder: [" ", climbed], today: [" ", tick] }[mode] ?? [];
    const node = element("button", { type: "button", "data-mode": mode }, label, ...detail);
    node.addEventListener("click", () => ask({ do: "mode", mode }, node));
    return node;
  });

  function update() {
    const state = JSON.parse(model.get("state"));
    for (const node of buttons) {
      node.setAttribute("aria-pressed", `${node.dataset.mode === (state.mode ?? "free")}`);
      node.disabled = state.mode === null && node.dataset.mode !== "free";
    }
    setText(climbed, state.mode === null ? "" : `${state.climbed}/${state.rungs}`);
    show(tick, state.today);
  }

  model.on("change:state", update);
  update();
  return element("div", { class: "nbg-modes", role: "group", "aria-label": "What to play" }, ...buttons);
}

/** @param {import("../core/types.js").Mount} mount */
export default function arcade(mount) {
  const { model } = mount;
  mountHeader(mount, (ask) => [element("div", { class: "nbg-choices" }, makeCards(model, ask), makeModes(model, ask))]);
}
