// Falling Letters: the header, the well that Python draws, and the cards that lie on it.

import { cardButton, showCards } from "../core/cards.js";
import { button, element, icon, setText, show } from "../core/dom.js";
import { banner, bump, burst } from "../core/effects.js";
import { resumeNote } from "../core/key-line.js";
import { Shell } from "../core/shell.js";
import { steer } from "../core/steering.js";
import { mountSheets } from "../renderers/canvas.js";
import { withStamps } from "../renderers/stamps.js";
import { keycap, label, makePanel } from "./panel.js";

const SPEAKER = "M4 9.5v5h3.5L12 18V6L7.5 9.5z";
const [WAVES, CROSS] = ["M15.5 9.5a4 4 0 0 1 0 5M18.5 7a8 8 0 0 1 0 10", "M16 9.5l5 5M21 9.5l-5 5"];
const TICK_UP = 400;
const MOST_BURSTS = 4; // in one frame

/**
 * Shows the score, counting up to it when it rises.
 * @param {Shell} shell
 * @param {HTMLElement} node
 */
function tickScore(shell, node) {
  let [shown, goal, request] = [0, Number.POSITIVE_INFINITY, 0];
  shell.onFrame(({ picture: { score } }) => {
    if (score === goal) return;
    const from = score > goal && !shell.reducedMotion && shell.onScreen ? shown : score;
    const start = performance.now();
    goal = score;
    cancelAnimationFrame(request);
    const step = () => {
      shown = Math.round(from + (goal - from) * Math.min(1, (performance.now() - start) / TICK_UP));
      setText(node, `${shown}`);
      if (shown !== goal) request = requestAnimationFrame(step);
    };
    step();
  });
}

/** @param {Shell} shell */
function soundToggle(shell) {
  const toggle = button("fl-box fl-sound", "Sound");
  shell.clickToPress(toggle, "sound");
  shell.onOption("sound", (on) => {
    const text = on ? "Sound on" : "Sound off";
    toggle.replaceChildren(icon(SPEAKER + (on ? WAVES : CROSS)), element("span", {}, text));
    toggle.setAttribute("aria-label", text);
  });
  return toggle;
}

/** @param {Shell} shell */
function makeHeader(shell) {
  const strip = element("div", { class: "fl-box fl-strip" });
  const [level, words, score] = ["Level", "Words", "Score"].map((name) => {
    const value = element("div", { class: "fl-figure", "data-figure": name.toLowerCase() });
    strip.append(element("div", {}, label(name), value));
    return value;
  });
  shell.onFrame(({ picture }) => {
    setText(level, `${picture.level}`);
    setText(words, picture.progress);
  });
  tickScore(shell, score);
  const emblem = element("span", { class: "fl-emblem", "aria-hidden": "true" }, "F");
  const title = element("div", { class: "fl-title" }, emblem, "Falling Letters");
  return element("div", { class: "fl-header" }, title, strip, soundToggle(shell));
}

/**
 * @param {Shell} shell
 * @param {string} text
 * @param {string} [key] the action whose key does the same, if not only Enter does
 */
function goButton(shell, text, key) {
  const node = button("fl-go", text, text, key ? keycap(shell, key) : element("kbd", {}, "Enter"));
  node.removeAttribute("aria-label"); // its name must be all that is written on it, the key too
  return cardButton(shell, node);
}

/** @param {Shell} shell */
function makeCards(shell) {
  const heading = (/** @type {string} */ text) => element("div", { class: "fl-heading" }, text);
  const pauseParts = [heading("Paused"), goButton(shell, "Resume", "pause"), resumeNote(shell)];
  const paused = element("div", { class: "fl-paused" }, ...pauseParts);
  const score = element("div", { class: "fl-final" });
  const summary = element("div", { class: "fl-small" });
  const [ending, restart, onward] = [
    heading(""),
    goButton(shell, "Restart", "restart"),
    goButton(shell, "Next puzzle"),
  ];
  const parts = [ending, label("Score"), score, summary, restart, onward];
  const over = element("div", { class: "fl-over" }, element("div", {}, ...parts));
  shell.onFrame(({ picture, next }) => {
    setText(ending, picture.ending);
    show(restart, !next);
    show(onward, next);
    setText(score, `${picture.score}`);
    setText(summary, `${picture.word_count} ${picture.word_count === 1 ? "word" : "words"} · level ${picture.level}`);
  });
  return showCards(shell, { paused, over });
}

/**
 * @param {import("../core/types.js").Frame} frame
 * @param {import("../core/steering.js").Steered} piece
 */
function withPiece(frame, { cells, ghost, keys }) {
  const { grid, orders, settling } = frame.picture;
  const order = orders[keys.filter((key) => key === "shuffle").length % orders.length];
  /** @type {(stamp: number, cell: number[]) => number[]} */
  const place = (stamp, [row, column]) => [stamp, grid.corner + grid.pitch * column, grid.corner + grid.pitch * row];
  const under = settling ? [] : ghost.map((cell) => place(order.length, cell));
  return withStamps(frame, [...under, ...cells.map((cell, index) => place(order[index], cell))]);
}

/**
 * Sparks at the ends of a word that clears, and a banner for a new level.
 * @param {Shell} shell
 * @param {HTMLElement} well
 * @param {HTMLElement} header
 */
function addEffects(shell, well, header) {
  const figure = (/** @type {string} */ name) =>
    /** @type {HTMLElement} */ (header.querySelector(`[data-figure="${name}"]`));
  let before = shell.frame.picture;
  shell.onFrame(({ picture, status }, effects) => {
    for (const { ends, after } of effects.filter(({ kind }) => kind === "word").slice(-MOST_BURSTS)) {
      const cell = well.clientWidth / picture.grid.columns;
      for (const [row, column] of ends) {
        burst(shell, well, { x: (column + 0.5) * cell, y: (row + 0.5) * cell, reach: cell, delay: 1000 * after });
      }
    }
    if (picture.word_count > before.word_count) bump(shell, figure("words"));
    if (picture.level > before.level && status === "playing") {
      bump(shell, figure("level"));
      well.querySelector(".fl-banner")?.remove();
      banner(shell, well, element("div", { class: "fl-banner" }, `Level ${picture.level}`));
    }
    before = picture;
  });
}

/** @param {import("../core/types.js").Mount} mount */
export default function letters(mount) {
  const shell = new Shell(mount);
  const prompt = shell.stage.querySelectorAll(".nbg-prompt");
  const well = element("div", { class: "fl-well" }, ...makeCards(shell), ...prompt);
  const next = element("div", { class: "fl-next", role: "img" }, label("Next"));
  shell.onFrame(({ picture }) => next.setAttribute("aria-label", `Next piece: ${[...picture.next].join(" ")}`));
  const header = makeHeader(shell);
  const game = shell.stage.appendChild(element("div", { class: "fl-game" }, header, well, makePanel(shell, next)));
  shell.onFrame((frame) => {
    // It stays when the pieces run out, or the well would change its size.
    if (frame.goal?.pieces.length && !frame.picture.practice) game.toggleAttribute("data-listed", true);
  });
  addEffects(shell, well, header);
  steer(shell, withPiece);
  const fonts = [
    shell.font("libre-caslon-text.woff", "Libre Caslon Text"),
    shell.font("ibm-plex-mono.woff", "IBM Plex Mono"),
  ];
  mountSheets(shell, { well, next }, Promise.all(fonts));
}
