// The pause card and the end card. Python says which one is up; each game says what they look like.

import { show } from "./dom.js";
import { resultBox } from "./result.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** @param {import("./types.js").Frame} frame */
export function isOver({ status }) {
  return status !== "playing" && status !== "paused";
}

/**
 * What the card that is up offers to do, if any is.
 * @param {import("./types.js").Frame} frame
 */
export function cardAction({ card, next }) {
  return card && /** @type {const} */ ({ paused: "resume", over: next ? "next_puzzle" : "restart" })[card];
}

/**
 * Shows each element while its card is up. The end card gets the arcade's result, before its button.
 * @param {Shell} shell
 * @param {{paused: HTMLElement, over: HTMLElement}} cards they may be one element
 */
export function showCards(shell, cards) {
  const [button, result] = [cards.over.querySelector("[data-default]"), resultBox(shell)];
  if (button) button.before(result);
  else cards.over.append(result);
  shell.onFrame(({ card }) => {
    for (const node of Object.values(cards)) show(node, card !== null && node === cards[card]);
  });
  return [...new Set(Object.values(cards))];
}

/**
 * Makes a button on a card do what the card offers, on a click and on Enter. A viewer's is disabled.
 * @param {Shell} shell
 * @param {HTMLButtonElement} node
 */
export function cardButton(shell, node) {
  // A click can come just after its own press has ended an automatic pause, so the last offer stands.
  let action = "resume";
  shell.onFrame((frame) => {
    action = cardAction(frame) ?? action;
  });
  node.dataset.default = "";
  node.disabled = shell.frame.watching;
  node.addEventListener("click", () => shell.press(action), { signal: shell.signal });
  return node;
}
