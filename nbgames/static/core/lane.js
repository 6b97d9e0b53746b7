// A game as one board of a race: its player's name and score, and the way by which the race finds it.

import { element, setText, show } from "./dom.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** What a board leaves to its race, which hears of it by the event `nbgames:race`. */
export const RACE_ACTIONS = ["pause", "resume", "restart", "fullscreen"];

const KINDS = { person: "", agent: "agent", replay: "replay" };
export const OUT = { won: "Finished", lost: "Game over", stopped: "Stopped", failed: "Failed" };

/** @type {WeakMap<Element, Shell>} */
const shells = new WeakMap();

/**
 * The boards in a race's box.
 * @param {Element} box
 */
export function boardsIn(box) {
  return [...box.querySelectorAll(".nbgames")].flatMap((root) => shells.get(root) ?? []);
}

/** @param {number} score */
export const scoreText = (score) => score.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {Shell} shell */
export function addLane(shell) {
  const { root, stage } = shell;
  const [name, kind, score] = [element("b", { dir: "auto" }), element("small"), element("output")];
  const why = element("span");
  const out = element("div", { class: "nbg-out" }, why);
  score.setAttribute("aria-live", "off");
  shells.set(root, shell);
  root.prepend(element("div", { class: "nbg-plate" }, name, kind, score));
  stage.append(out);
  shell.onFrame(({ race, title, picture }) => {
    if (!race) return;
    if (name.textContent !== race.label) {
      name.textContent = name.title = race.label;
      kind.textContent = race.label.toLowerCase().includes(race.kind) ? "" : KINDS[race.kind];
      root.dataset.racing = race.kind;
      root.setAttribute("aria-label", `${race.label}: ${title}`);
    }
    setText(why, race.out ? OUT[race.out] : "");
    show(out, race.out !== null);
    const points = picture.showsScore === false ? "" : scoreText(race.score);
    if (score.textContent === points) return;
    score.textContent = points;
    root.dispatchEvent(new CustomEvent("nbgames:score", { bubbles: true }));
  });
}
