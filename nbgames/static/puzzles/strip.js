// What stands above the game in the arcade and in `Puzzles`: the strip of puzzles, and a notice about saving.

import { element, ICONS, icon, setText, show } from "../core/dom.js";
import { guardKeys } from "../core/guard.js";
import { giveKeys, hideStill, watchRoom } from "../core/host.js";

/** @typedef {{titles: string[], grades: (number | null)[], solved: number[], index: number, hasNext: boolean}} Strip */
/** @typedef {(message: object, from: HTMLElement) => void} Ask */

const [LEAST_WIDE, LEAST_NARROW] = [410, 490]; // pixels of height that a game needs for itself

/**
 * @param {string} label
 * @param {string} drawing
 */
function tool(label, drawing) {
  const attributes = { class: "nbg-strip-tool", type: "button", "aria-label": label };
  return element("button", attributes, icon(drawing), element("span", {}, label));
}

/** @param {Ask} ask */
function makeStrip(ask) {
  const numbers = element("div", { class: "nbg-numbers", role: "group", "aria-label": "Puzzles" });
  const title = element("span", { class: "nbg-strip-title", dir: "auto" });
  const [retry, next] = [tool("Retry", ICONS.rotate_ccw), tool("Next", ICONS.right)];
  retry.addEventListener("click", () => ask({ do: "retry" }, retry));
  next.addEventListener("click", () => ask({ do: "next" }, next));
  const node = element("div", { class: "nbg-strip" }, numbers, title, retry, next);

  // Tab stops at one number, and the arrows lead to the others.
  numbers.addEventListener("keydown", ({ key, target }) => {
    const { previousElementSibling: left, nextElementSibling: right } = /** @type {Element} */ (target);
    /** @type {HTMLElement | null | undefined} */ ({ ArrowLeft: left, ArrowRight: right }[key])?.focus();
  });

  /** @param {number} index */
  function number(index) {
    const node = element("button", { type: "button" }, `${index + 1}`, icon(ICONS.tick));
    node.addEventListener("click", () => ask({ do: "choose", index }, node));
    return node;
  }

  /** @param {Strip | null} strip */
  function update(strip) {
    show(node, strip !== null);
    if (!strip) return;
    const { titles, grades, solved, index, hasNext } = strip;
    if (numbers.children.length !== titles.length) numbers.replaceChildren(...titles.map((_, at) => number(at)));
    const buttons = [...numbers.querySelectorAll("button")];
    buttons.forEach((each, at) => {
      const words = [`Puzzle ${at + 1}`, titles[at], solved.includes(at) && "solved"].filter(Boolean);
      each.title = words.join(", ");
      each.setAttribute("aria-label", each.title);
      each.setAttribute("aria-current", `${at === index}`);
      each.toggleAttribute("data-solved", solved.includes(at));
      each.toggleAttribute("data-harder", at > 0 && Number(grades[at]) > Number(grades[at - 1] ?? 5));
      each.tabIndex = at === index ? 0 : -1;
    });
    title.title = [grades[index] && `Grade ${grades[index]}`, titles[index]].filter(Boolean).join(" · ");
    setText(title, title.title);
    next.disabled = !hasNext;
    next.toggleAttribute("data-ready", hasNext && solved.includes(index));
    requestAnimationFrame(() => {
      const { offsetLeft, offsetWidth } = buttons[index];
      numbers.scrollLeft = offsetLeft - (numbers.clientWidth - offsetWidth) / 2;
    });
  }
  return { node, update };
}

/**
 * Puts a header into the page, which holds the keys whenever the games under it change places.
 * @param {import("../core/types.js").Mount} mount
 * @param {(ask: Ask) => HTMLElement[]} [above] makes what stands above the strip
 */
export function mountHeader({ model, el, signal }, above = () => []) {
  let [owed, current] = [false, JSON.parse(model.get("state")).game];

  /** Gives the keys to the game that is up, unless the player has gone elsewhere while it came. */
  function handOver() {
    const [box, focus] = [el.parentElement, document.activeElement];
    const own = box?.querySelector(`.nbgames[data-id="${current}"]`);
    const game = own?.parentElement?.querySelector(".nbgames:not([hidden])"); // its review may be open
    if (!owed || !(game instanceof HTMLElement) || !(focus === document.body || box?.contains(focus))) return;
    giveKeys(game);
  }

  /** @type {Ask} */
  function ask(message, from) {
    model.send(message);
    owed = true;
    from.focus({ preventScroll: true }); // Safari does not, and until the game has come its keys must end here
  }

  const strip = makeStrip(ask);
  const notice = element("p", { class: "nbg-saving", role: "alert" });
  const root = element("div", { class: "nbg-header", tabindex: "-1" }, ...above(ask), strip.node, notice);

  function update() {
    const state = JSON.parse(model.get("state"));
    if (state.game !== current) {
      owed = Boolean(el.parentElement?.contains(document.activeElement));
      if (owed) root.focus({ preventScroll: true });
      current = state.game;
    }
    strip.update(state.strip);
    setText(notice, state.notice);
    show(notice, state.notice !== "");
  }

  model.on("change:state", update);
  model.on("msg:custom", ({ type }) => type === "answer" && handOver()); // a button may leave the same game up
  update();
  guardKeys(root, signal);
  hideStill(root, model.get("_id"), signal);
  const shown = (/** @type {Event} */ { target }) =>
    el.parentElement?.contains(/** @type {Node} */ (target)) && handOver();
  document.addEventListener("nbgames:shown", shown, { signal });
  el.append(root);

  // A game leaves the header its height, where there is enough for both.
  let room = 0;
  const share = () => {
    const box = el.parentElement;
    const ample = room > 780 && innerWidth >= 560;
    box?.setAttribute("data-room", ample ? "ample" : room > 480 ? "some" : "little");
    const fits = room - root.offsetHeight >= (innerWidth >= 560 ? LEAST_WIDE : LEAST_NARROW);
    box?.style.setProperty("--nbg-cards", `${fits ? root.offsetHeight : 0}px`);
  };
  const resizes = new ResizeObserver(() => requestAnimationFrame(share));
  watchRoom(root, signal, (now) => {
    room = now;
    share();
    resizes.observe(root);
  });
  signal.addEventListener("abort", () => resizes.disconnect());
}

/** @param {import("../core/types.js").Mount} mount */
export default function puzzles(mount) {
  mountHeader(mount);
}
