// The games of one pairing: a button for each, how the chosen one ended, and its replay, which Python makes.

import { KernelConnection } from "../core/connection.js";
import { element, ICONS, icon, setText, show } from "../core/dom.js";
import { giveKeys, reveal } from "../core/host.js";

/**
 * @typedef {object} Pairing
 * @property {number} row
 * @property {number} column
 * @property {number} game the one that is shown
 * @property {string[]} names
 * @property {string} score
 * @property {{winner: string, words: string, share: number, isForfeit: boolean}[]} games
 * @property {string} outcome
 * @property {string} child the id of the replay's widget, or "" if no game was played
 */

const EXCUSES = {
  live: "",
  busy: "The kernel is busy. The game will open when it is free.",
  dead: "The kernel has stopped or restarted. Run the tournament again to watch its games.",
};

/**
 * Settled with the root of a game, once its view has made one and drawn it.
 * @param {HTMLElement} holder
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
function drawnIn(holder, signal) {
  return new Promise((resolve) => {
    let isRevealed = false;
    const look = () => {
      const root = holder.querySelector(".nbgames");
      if (!(root instanceof HTMLElement)) return;
      if (!isRevealed) reveal(holder); // a game that is out of sight is not drawn
      isRevealed = true;
      if (!root.matches("[data-drawn], [data-flat]")) return;
      changes.disconnect();
      resolve(root);
    };
    const changes = new MutationObserver(look);
    changes.observe(holder, { childList: true, subtree: true, attributeFilter: ["data-drawn", "data-flat"] });
    signal.addEventListener("abort", () => changes.disconnect());
    look();
  });
}

/**
 * @param {import("../core/types.js").Model} model
 * @param {AbortSignal} signal
 */
export function gamesPanel(model, signal) {
  const connection = new KernelConnection(model, signal, { changed: excuse, pinged() {} });
  const title = element("div", { class: "nbg-games-title" });
  const tabs = element("div", { class: "nbg-games-tabs", role: "group", "aria-label": "Games" });
  const closing = { class: "nbg-games-close", type: "button", "aria-label": "Back to the table", title: "Back (Esc)" };
  const close = element("button", closing, icon(ICONS.close));
  const outcome = element("p", { class: "nbg-games-outcome", role: "status" });
  const head = element("div", { class: "nbg-games-head" }, title, tabs, close, outcome);
  const holder = element("div");
  const panel = element(
    "div",
    { class: "nbg-matches", role: "group", "aria-label": "A pairing's games" },
    head,
    holder,
  );
  const notice = element("p", { class: "nbg-games-notice", role: "alert" });
  const node = element("div", { class: "tex2jax_ignore mathjax_ignore" }, notice, panel);
  let embedded = new AbortController();
  /** Whether this view has asked for what comes next. Another view of the widget takes no focus, and plays nothing. */
  let hasAsked = false;
  /** @type {Element | null} */
  let opener = null;

  function excuse() {
    setText(notice, EXCUSES[connection.state]);
    if (hasAsked && notice.textContent) reveal(notice);
  }

  /** @type {(row: number, column: number, game: number) => void} */
  function open(row, column, game) {
    if (!panel.contains(document.activeElement)) opener = document.activeElement;
    hasAsked = true;
    connection.send("open", { row, column, game });
    excuse();
  }

  function back() {
    if (opener instanceof HTMLElement) opener.focus();
    if (connection.state === "dead") show(panel, false);
    connection.send("back");
  }

  /**
   * @param {Pairing} pairing
   * @param {number} game
   */
  function tab({ row, column, games, game: shown }, game) {
    const { winner, words, share, isForfeit } = games[game];
    const number = element("b", { class: `nbg-share-${share}${isForfeit ? " nbg-forfeit" : ""}` }, `${game + 1}`);
    const label = `Game ${game + 1}: ${winner}${words}${isForfeit ? ", with a forfeit" : ""}`;
    const attributes = { type: "button", "aria-pressed": `${game === shown}`, "aria-label": label, title: label };
    // Only a name is cut to fit.
    const name = winner ? [element("bdi", {}, winner)] : [];
    const button = element("button", attributes, number, ...name, element("span", {}, words));
    button.addEventListener("click", () => open(row, column, game));
    return button;
  }

  /**
   * @param {string} id
   * @param {boolean} plays
   * @param {AbortSignal} ends
   */
  async function embed(id, plays, ends) {
    const manager = model.widget_manager;
    if (!manager?.create_view) throw new Error("this host cannot embed widgets");
    const view = await manager.create_view(await manager.get_model(id));
    if (ends.aborted) return view.remove();
    ends.addEventListener("abort", () => view.remove());
    holder.replaceChildren(view.el);
    if (!plays) return;
    const root = await drawnIn(holder, ends);
    holder.style.minHeight = "";
    if (panel.contains(document.activeElement)) {
      giveKeys(root);
      reveal(panel);
    }
    const play = root.querySelector('.nbg-scrubber:not([hidden]) [aria-label="Play"]');
    if (play instanceof HTMLElement && !matchMedia("(prefers-reduced-motion: reduce)").matches) play.click();
  }

  function update() {
    /** @type {Pairing | null} */
    const pairing = model.get("_pairing");
    // The room of the last game is kept for the next, or the notebook would jump.
    holder.style.minHeight = pairing?.child && hasAsked ? `${holder.offsetHeight}px` : "";
    embedded.abort();
    embedded = new AbortController();
    holder.replaceChildren();
    show(panel, Boolean(pairing));
    if (!pairing) return;
    const [first, second] = pairing.names.map((name) => element("bdi", { title: name }, name));
    title.replaceChildren(first, element("b", {}, pairing.score), second);
    tabs.replaceChildren(...pairing.games.map((_, game) => tab(pairing, game)));
    setText(outcome, pairing.outcome);
    outcome.classList.toggle("nbg-games-fault", pairing.games[pairing.game].isForfeit);
    panel.style.setProperty("--nbg-cards", `${head.offsetHeight + 6}px`);
    if (hasAsked) {
      /** @type {HTMLElement} */ (tabs.children[pairing.game]).focus();
      reveal(panel);
    }
    const ends = AbortSignal.any([signal, embedded.signal]);
    const failed = (/** @type {Error} */ error) => {
      if (!ends.aborted) outcome.append(` The game cannot be shown here: ${error.message ?? error}.`);
    };
    if (pairing.child) embed(pairing.child, hasAsked, ends).catch(failed);
    hasAsked = false;
  }

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    const isGamesOwn =
      document.fullscreenElement || /** @type {Element} */ (event.target).closest("[role=alertdialog]");
    if (event.key !== "Escape" || isGamesOwn) return;
    event.stopPropagation();
    back();
  }

  close.addEventListener("click", back, { signal });
  panel.addEventListener("keydown", keyDown, { capture: true, signal });
  model.on("change:_pairing", update);
  update();
  return { node, open };
}
