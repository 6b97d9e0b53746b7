// The pause card and the end card of both games, which each dresses and words in its own way.

import { cardButton, showCards } from "../core/cards.js";
import { button, element, setText, show } from "../core/dom.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {import("../core/types.js").Frame} Frame */

/**
 * @param {Shell} shell
 * @param {{paused: string, restart: string, next: string}} words
 * @param {(frame: Frame) => [string, string]} ending the end card's heading, and the line under it
 * @returns {HTMLElement} the layer that holds both
 */
export function signs(shell, words, ending) {
  const resume = cardButton(shell, button("wl-resume", "Resume"));
  const word = element("b", { class: "wl-word" }, words.paused);
  const paused = element("div", { class: "wl-sign wl-paused" }, word, resume);
  const [heading, detail] = [element("div", { class: "wl-heading" }), element("div", { class: "wl-detail" })];
  const again = cardButton(shell, button("wl-again", words.restart));
  const over = element("div", { class: "wl-sign wl-over" }, heading, detail, again);
  show(again, !shell.frame.watching);
  shell.onFrame((frame) => {
    show(resume, frame.pause === "auto");
    setText(resume, shell.touch ? "Tap to go on" : "Press a game key or click to go on");
    if (resume.ariaLabel !== resume.textContent) resume.ariaLabel = resume.textContent;
    if (frame.card !== "over") return;
    const [title, line] = ending(frame);
    setText(heading, title);
    setText(detail, line);
    setText(again, frame.next ? words.next : words.restart);
    again.ariaLabel = again.textContent;
  });
  return element("div", { class: "wl-signs" }, ...showCards(shell, { paused, over }));
}
