// How an own game stands, and what a pause or the end offers. The five games have cards on their boards for this.

import { cardButton, isOver } from "../core/cards.js";
import { button, element, icon, setText, show } from "../core/dom.js";
import { resumeNote } from "../core/key-line.js";
import { keyLabel } from "../core/keyboard.js";
import { resultBox } from "../core/result.js";
import { paintDisc } from "./table.js";

/** @typedef {import("../core/shell.js").Shell} Shell */

const CUP = "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4.5v1.5A3.5 3.5 0 0 0 8 11M16 6h3.5v1.5A3.5 3.5 0 0 1 16 11M12 14v5M8 20h8";
const LONG = 28; // characters, past which a caption has smaller type
const [WON, LOST] = ["#5fe08a", "#ff8f96"];

/**
 * The caption and the score.
 * @param {Shell} shell
 */
function makeFigures(shell) {
  const caption = element("span", { class: "og-caption", dir: "auto", "aria-atomic": "true" });
  const points = element("b");
  const score = element("span", { class: "og-score" }, "Score ", points);
  shell.onFrame(({ picture, autoplay, race, watching, table }) => {
    const isByAgents = autoplay || (race && watching) || (!watching && table?.seats.every(({ isAgent }) => isAgent));
    caption.setAttribute("aria-live", isByAgents ? "off" : "polite"); // a screen reader could not keep up
    setText(caption, picture.caption ?? "");
    caption.toggleAttribute("data-long", (picture.caption ?? "").length > LONG);
    caption.title = picture.caption ?? "";
    setText(points, picture.score);
    show(score, picture.showsScore);
  });
  return element("div", { class: "og-figures" }, caption, score);
}

/**
 * A plate with whose turn it is or how the game has ended, over the figures.
 * @param {Shell} shell
 */
export function makeStanding(shell) {
  const [disc, words] = [element("i", { class: "og-disc" }), element("strong")];
  const dots = element("span", { class: "og-dots", "aria-hidden": "true" }, element("i"), element("i"), element("i"));
  const cup = element("span", { class: "og-cup" }, icon(CUP));
  const paused = element("small", {}, "Paused");
  const turn = element("div", { class: "og-turn" }, disc, words, dots, paused, cup);
  const plate = element("div", { class: "og-standing" }, turn, makeFigures(shell));
  shell.onFrame((frame) => {
    const { table, status, card, picture } = frame;
    const seat = table?.seats.find(({ name }) => name === table.player);
    const text = table?.words ?? (card === "paused" ? "Paused" : (picture.ending ?? ""));
    paintDisc(disc, seat);
    setText(words, text);
    turn.title = text;
    show(turn, text !== "");
    show(dots, Boolean(table?.isThinking));
    show(paused, Boolean(table) && status === "paused");
    show(cup, status === "won");
    plate.toggleAttribute("data-empty", !text && !picture.caption && !picture.showsScore);
    const ending = !table && isOver(frame) && (status === "won" ? WON : LOST);
    shell.root.style.setProperty("--og-mover", seat?.ink ?? (ending || "#ffffff"));
  });
  return plate;
}

/**
 * The buttons of a pause and of the end, under the arcade's result.
 * @param {Shell} shell
 */
export function makeOffers(shell) {
  const go = cardButton(shell, button("og-go", ""));
  // Tab stops at it, since moving for an agent has no key.
  const other = element("button", { class: "og-key", type: "button" });
  const node = element("div", { class: "og-offers" }, resultBox(shell), go, other, resumeNote(shell));
  other.addEventListener("click", () => shell.press(other.dataset.offer ?? ""), { signal: shell.signal });
  shell.onFrame(({ table, card, next, puzzle }) => {
    const offer = card && table?.offer;
    if (!offer && other === document.activeElement) shell.root.focus({ preventScroll: true });
    show(node, card !== null);
    show(other, Boolean(offer));
    if (!card) return;
    const again = next ? `Next ${puzzle ? "puzzle" : "level"}` : "Play again";
    const words = card === "over" ? again : table?.hasFailed ? "Ask again" : "Resume";
    setText(go, words);
    go.setAttribute("aria-label", words);
    if (!offer) return;
    setText(other, offer === "swap" ? "Swap seats" : "Move for it");
    other.dataset.offer = offer;
    const [key] = shell.model.get("keymap").swap;
    const swap = `Play again with the seats swapped${key ? ` (${keyLabel(key)})` : ""}`;
    other.title = offer === "swap" ? swap : "Make this one move in the agent's place";
  });
  return node;
}
