// The arcade's menu: a card for each game, and the choice of what to play.

import { element, ICONS, icon, setText, show } from "../core/dom.js";
import { mountHeader } from "../puzzles/header.js";
import { popup } from "./popup.js";
import { makeRivals } from "./rivals.js";
import { settingsPanel, soundSwitch } from "./settings.js";

/** @typedef {import("../puzzles/header.js").Header} Header */
/** @typedef {{name: string, title: string, cover: string}} Card */

/** @type {Record<string, [label: string, drawing: string]>} */
const MODES = {
  free: ["Free play", "M8 5l11 7-11 7z"],
  ladder: ["Puzzles", "M4 20v-5h5.3v-5h5.4V5H20v15z"],
  today: ["Today", "M4.5 6.5h15v13h-15zM4.5 11h15M8.5 4v4M15.5 4v4"],
  race: ["Race", "M6 21V4M6 5h13l-3 4 3 4H6"],
};
const CHEVRON = "M6 9.5l6 6 6-6";

/** @param {Card} card */
function coverOf({ cover }) {
  return `data:image/webp;base64,${cover}`;
}

/**
 * @param {any} state
 * @param {string} name
 */
function bestOf({ best, times, ruled }, name) {
  const [score, time] = [best, times].map((table) => new Map(Object.entries(table)).get(name));
  // A win of Felt Mahjong always has the same score.
  const bests = [!(time && name === "mahjong") && score?.toLocaleString("en"), time].filter(Boolean);
  return [bests.length > 0 && `Best ${bests.join(" · ")}`, ruled.includes(name) && "House rules"].filter(Boolean);
}

/**
 * @param {Header} header
 * @param {"cards" | "classics"} trait the one that lists this row's games
 * @param {string} className
 * @param {string} label
 */
function makeCards({ model, ask, onState }, trait, className, label) {
  const row = element("div", { class: className, role: "group", "aria-label": label });

  /** @param {Card} game */
  function makeCard(game) {
    const picture = element("img", { src: coverOf(game), alt: "", draggable: "false" });
    const words = element("span", {}, element("b", {}, game.title), " ", element("small"));
    const card = element("button", { type: "button", "data-name": game.name }, picture, words);
    card.addEventListener("click", () => ask({ do: "game", name: game.name }, card));
    return card;
  }

  /** @param {any} state */
  function update(state) {
    for (const card of row.querySelectorAll("button")) {
      card.setAttribute("aria-pressed", `${card.dataset.name === state.chosen}`);
      setText(card.getElementsByTagName("small")[0], bestOf(state, card.dataset.name ?? "").join("\n"));
    }
  }

  function fill() {
    row.replaceChildren(...model.get(trait).map(makeCard));
    update(JSON.parse(model.get("state")));
  }

  model.on(`change:${trait}`, fill);
  fill();
  onState(update);
  return row;
}

/** @param {Header} header */
function makeModes({ ask, onState }) {
  const [climbed, tick] = [element("small"), element("small", { role: "img" }, icon(ICONS.tick))];
  tick.setAttribute("aria-label", "solved");
  const buttons = Object.entries(MODES).map(([mode, [label, drawing]]) => {
    const detail = { ladder: [" ", climbed], today: [" ", tick] }[mode] ?? [];
    const node = element("button", { type: "button", "data-mode": mode }, icon(drawing), label, ...detail);
    node.addEventListener("click", () => ask({ do: "mode", mode }, node));
    return node;
  });
  onState((state) => {
    for (const node of buttons) {
      node.setAttribute("aria-pressed", `${node.dataset.mode === (state.mode ?? "free")}`);
      node.disabled = state.mode === null && node.dataset.mode !== "free";
    }
    setText(climbed, state.climbed ? `${state.climbed}/${state.rungs}` : "");
    show(tick, state.today);
  });
  return element("div", { class: "nbg-modes", role: "group", "aria-label": "What to play" }, ...buttons);
}

/**
 * Where there is no room for the menu, this button says what is chosen, and opens it.
 * @param {Header} header
 */
function makeOpener({ model, onState }) {
  const [picture, title, detail] = [element("img", { alt: "" }), element("b"), element("small")];
  const words = element("span", {}, title, " ", detail);
  const node = element("button", { class: "nbg-opener", type: "button" }, picture, words, icon(CHEVRON));
  onState((state) => {
    if (node.dataset.name !== state.chosen) {
      const cards = [...model.get("cards"), ...model.get("classics")];
      picture.src = coverOf(cards.find(({ name }) => name === state.chosen));
    }
    node.dataset.name = state.chosen;
    const [mode] = MODES[state.mode ?? "free"];
    setText(title, state.title);
    const more = state.mode === "ladder" ? [mode, state.strip?.titles[state.strip.index]] : [];
    setText(detail, (mode === MODES.free[0] ? bestOf(state, state.chosen) : more).join(" · ") || mode);
    node.setAttribute("aria-label", `Menu: ${state.title}, ${detail.textContent}`);
  });
  return node;
}

/** @param {Header} header */
function makeMenu(header) {
  const [opener, menu] = [makeOpener(header), element("div", { class: "nbg-menu" })];
  const close = popup(header, opener, menu);
  /** @type {Header} */
  const closing = {
    ...header,
    ask(message, from) {
      close();
      header.ask(message, from);
    },
  };
  const games = element(
    "div",
    { class: "nbg-games" },
    makeCards(closing, "cards", "nbg-arcade", "Games"),
    element("strong", { "aria-hidden": "true" }, "Classics"),
    makeCards(closing, "classics", "nbg-classics", "Classics"),
  );
  menu.append(makeModes(closing), games);
  const name = element("strong", { class: "nbg-brand" }, "Arcade");
  const top = element("div", { class: "nbg-top" }, name, opener, soundSwitch(header), ...settingsPanel(header));
  return [top, menu, makeRivals(header)];
}

/** @type {import("../puzzles/header.js").ChooseLayout} */
function chooseLayout(width, room) {
  if (width >= 860 && room >= 400) return "side";
  return width >= 560 && room >= 620 ? "top" : "menu";
}

/** @param {import("../core/types.js").Mount} mount */
export default function arcade(mount) {
  mountHeader(mount, makeMenu, chooseLayout);
}
