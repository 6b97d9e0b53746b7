// What the arcade and `Puzzles` have beside their game. It holds the keys whenever the games change places.

import { element, setText, show } from "../core/dom.js";
import { guardKeys } from "../core/guard.js";
import { giveKeys, hideStill, watchRoom } from "../core/host.js";
import { makeStrip } from "./strip.js";

/**
 * @typedef {object} Header
 * @property {import("../core/types.js").Model} model
 * @property {AbortSignal} signal
 * @property {(message: object, from: HTMLElement) => void} ask sends a button's wish, and then gives the game the keys
 * @property {() => void} leave gives the game the keys now
 * @property {(listener: (state: any) => void) => void} onState calls `listener` now and with each change
 */

/** @typedef {(width: number, room: number) => "side" | "top" | "menu"} ChooseLayout */

const [LEAST_WIDE, LEAST_NARROW] = [410, 510]; // pixels of height that a game needs for itself

/**
 * Lays the box out for its size. A game leaves room for a header above it, if it can spare that.
 * @param {HTMLElement} root
 * @param {HTMLElement} el
 * @param {AbortSignal} signal
 * @param {ChooseLayout} chooseLayout
 */
function shareRoom(root, el, signal, chooseLayout) {
  let room = 0;
  const share = () => {
    const box = el.parentElement;
    if (!box?.offsetWidth) return;
    const layout = chooseLayout(box.offsetWidth, room);
    box.dataset.layout = layout;
    root.style.setProperty("--nbg-room", `${room}px`);
    box.style.setProperty("--nbg-box-room", `${room}px`);
    const least = document.fullscreenElement === box ? 0 : innerWidth >= 560 ? LEAST_WIDE : LEAST_NARROW;
    const isAbove = layout !== "side" && room - root.offsetHeight >= least;
    box.style.setProperty("--nbg-cards", `${isAbove ? root.offsetHeight : 0}px`);
  };
  const resizes = new ResizeObserver(() => requestAnimationFrame(share));
  watchRoom(root, signal, (now) => {
    room = now;
    share();
    for (const node of [root, el.parentElement]) if (node) resizes.observe(node);
  });
  signal.addEventListener("abort", () => resizes.disconnect());
}

/**
 * @param {import("../core/types.js").Mount} mount
 * @param {(header: Header) => HTMLElement[]} [above] makes what stands before the strip of puzzles
 * @param {ChooseLayout} [chooseLayout]
 */
export function mountHeader({ model, el, signal }, above = () => [], chooseLayout = () => "top") {
  let [owed, current] = [false, JSON.parse(model.get("state")).game];
  const root = element("div", { class: "nbg-header", tabindex: "-1" });
  const isInPanel = () => root.contains(document.activeElement?.closest("[role=dialog]") ?? null);

  /** Gives the keys to the game that is up, unless the player has gone elsewhere while it came. */
  function handOver() {
    const [box, focus] = [el.parentElement, document.activeElement];
    const own = box?.querySelector(`.nbgames[data-id="${current}"]`);
    // Its review may be open.
    const game = own?.closest(".nbg-race") ?? own?.parentElement?.querySelector(".nbgames:not([hidden])");
    if (!owed || !(game instanceof HTMLElement) || !(focus === document.body || box?.contains(focus))) return;
    if (isInPanel()) return;
    giveKeys(game);
  }

  /** @type {Header} */
  const header = {
    model,
    signal,
    ask(message, from) {
      model.send(message);
      owed = true;
      // Until the game has come its keys must end here. Safari focuses no button, and a menu's is hidden by now.
      (from.offsetParent ? from : root).focus({ preventScroll: true });
    },
    leave() {
      owed = true;
      root.focus({ preventScroll: true });
      handOver();
    },
    onState(listener) {
      const update = () => listener(JSON.parse(model.get("state")));
      model.on("change:state", update);
      update();
    },
  };

  const notice = element("p", { class: "nbg-saving", role: "alert" });
  header.onState((state) => {
    if (state.game !== current) {
      owed = Boolean(el.parentElement?.contains(document.activeElement)) && !isInPanel();
      if (owed) root.focus({ preventScroll: true });
      current = state.game;
      // The box keeps its height until the next game has come, or the notebook would jump.
      el.parentElement?.style.setProperty("--nbg-held", `${el.parentElement.offsetHeight}px`);
    }
    setText(notice, state.notice);
    show(notice, state.notice !== "");
  });
  root.append(...above(header), makeStrip(header), notice);

  // A button may leave the same game up.
  model.on("msg:custom", ({ type, handsOver }) => type === "answer" && handsOver && handOver());
  guardKeys(root, signal);
  hideStill(root, model.get("_id"), signal);
  const shown = (/** @type {Event} */ { target }) => {
    if (!(target instanceof Element && el.parentElement?.contains(target))) return;
    if (target.matches(".nbgames")) el.parentElement.style.removeProperty("--nbg-held");
    handOver();
  };
  document.addEventListener("nbgames:shown", shown, { signal });
  el.append(root);
  shareRoom(root, el, signal, chooseLayout);
}

/** @param {import("../core/types.js").Mount} mount */
export default function puzzles(mount) {
  mountHeader(mount);
}
