// What lies on a race's boards: the start, the countdown, the pause and the winner.

import { element, icon, show } from "../core/dom.js";
import { keyLabel } from "../core/keyboard.js";
import { OUT, scoreText } from "../core/lane.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {{best: string[], reason: keyof typeof REASONS, rows: (import("../core/types.js").Lane & {ms: number})[]}} Result */

/**
 * @typedef {object} RaceState
 * @property {string} title
 * @property {string | null} goal
 * @property {boolean} standing whether the last one standing wins
 * @property {boolean} canWin whether it can end in a win
 * @property {boolean} garbage
 * @property {"ready" | "countdown" | "playing" | "paused" | "won" | "tied"} status
 * @property {"ready" | "asked" | "auto" | null} pause
 * @property {number} count the countdown's number
 * @property {number} seconds on the clock
 * @property {boolean} peopleOut whether the people have all finished
 * @property {boolean} running whether Python's timer is set, and so wants a heartbeat
 * @property {Result | null} result
 */

/** Why there is a winner, and why there is a tie. */
const REASONS = {
  first: ["First to finish", "They finished at the same moment"],
  standing: ["The last one standing", "They went out at the same moment"],
  score: ["The higher score", "The scores are equal"],
  forfeit: ["The only one with no error", "Every agent has failed"],
  nobody: ["", "Nobody reached the goal"],
};
const CUP = "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4v1a3.5 3.5 0 0 0 3.5 3.5M17 6h3v1a3.5 3.5 0 0 1-3.5 3.5M12 14v6M8 20h8";
const NOT_LISTED = ["pause", "restart", "fullscreen", "sound", "settings"];
/** @type {Record<string, string>} */
const WORDS = { rotate: "turn", rotate_ccw: "turn back", soft_drop: "down", hard_drop: "drop" };

/** @param {number} seconds */
export const timeText = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/** @param {RaceState} state */
export function aimText({ goal, standing, canWin }) {
  if (goal) return `First to ${goal[0].toLowerCase()}${goal.slice(1)}`;
  if (standing) return canWin ? "Finish first, or stand longest" : "The last one standing wins";
  return canWin ? "Win first, or score the most" : "The higher score wins";
}

/**
 * A person's keys. Actions such as the four ways, or "piece 1" to "piece 3", share a line.
 * @param {Shell} board
 */
function keyList(board) {
  /** @type {Map<string, string[]>} */
  const lines = new Map();
  for (const [action, [key]] of Object.entries(/** @type {Record<string, string[]>} */ (board.model.get("keymap")))) {
    if (!key || NOT_LISTED.includes(action)) continue;
    const words = /^(left|right|up|down)$/.test(action) ? "move" : (WORDS[action] ?? action.replace(/_\d?/g, " "));
    lines.set(words, [...(lines.get(words) ?? []), key]);
  }
  const entries = [...lines].flatMap(([words, keys]) => [
    element("span", { class: "nbg-race-caps" }, ...keys.map((key) => element("span", {}, keyLabel(key)))),
    element("span", {}, words),
  ]);
  const name = element("b", { dir: "auto" }, board.frame.race?.label ?? "");
  return element("div", {}, name, element("div", { class: "nbg-race-list" }, ...entries));
}

/** @param {Result} result */
function standings({ best, reason, rows }) {
  const place = (/** @type {Result["rows"][0]} */ row) => (best.includes(row.label) ? 0 : row.out === "failed" ? 2 : 1);
  const sorted = rows.toSorted(
    (a, b) => place(a) - place(b) || (reason === "standing" && b.ms - a.ms) || b.score - a.score,
  );
  const lines = sorted.map((row) =>
    element(
      "tr",
      best.includes(row.label) ? { "data-best": "" } : {},
      element("th", { dir: "auto", scope: "row" }, row.label),
      element("td", { class: "nbg-race-points" }, scoreText(row.score)),
      element("td", {}, `${timeText(row.ms / 1000)}.${Math.floor(row.ms / 100) % 10}`),
      element("td", {}, row.out ? OUT[row.out] : ""),
    ),
  );
  return element("table", {}, element("tbody", {}, ...lines));
}

/**
 * @param {RaceState} state
 * @param {Shell[]} people
 * @returns {{heading: string, line: string, more: Node[], offer: [string, string]}}
 */
function cardOf(state, people) {
  const { result, status, pause } = state;
  if (result) {
    const isWon = status === "won";
    const [name] = result.best;
    const heading = isWon ? `${name} ${/^you$/i.test(name) ? "win" : "wins"}!` : "A tie";
    const line = REASONS[result.reason][isWon ? 0 : 1];
    return { heading, line, more: [standings(result)], offer: ["Race again", "restart"] };
  }
  if (status === "playing") {
    const line = "The race goes on until the others have finished.";
    return { heading: "Game over", line, more: [], offer: ["Race again", "restart"] };
  }
  const byKeys = people.filter((board) => !board.touch);
  const more = byKeys.length > 0 ? [element("div", { class: "nbg-race-keys" }, ...byKeys.map(keyList))] : [];
  if (status === "ready") {
    const line = `${aimText(state)}.${state.garbage ? " Clear two or more rows at once to send garbage." : ""}`;
    return { heading: "Ready?", line, more, offer: ["Start", "resume"] };
  }
  const line = pause === "auto" && byKeys.length > 0 ? "Press a game key or click to go on." : "";
  return { heading: "Paused", line, more, offer: ["Resume", "resume"] };
}

/** @param {(action: string) => void} press */
export function raceCards(press) {
  const count = element("div", { class: "nbg-race-count", "aria-hidden": "true" });
  const card = element("div", { class: "nbg-race-card", hidden: "" });
  const node = element("div", { class: "nbg-race-cover" }, count, card);
  let [shown, lastStatus] = ["", ""];

  /**
   * @param {RaceState} state
   * @param {Shell[]} people
   * @returns {string} what a screen reader should be told
   */
  function update(state, people) {
    const { status } = state;
    const isUp = status === "playing" ? state.peopleOut : status !== "countdown";
    const sign =
      status === "countdown" ? `${state.count}` : status === "playing" && lastStatus === "countdown" && "Go!";
    const now = JSON.stringify([status, state.pause, state.count, isUp && people.map((board) => board.touch)]);
    if (now === shown) return "";
    [shown, lastStatus] = [now, status];
    count.replaceChildren(...(sign ? [element("span", sign === "Go!" ? { "data-go": "" } : {}, sign)] : []));
    show(card, isUp);
    // While it lies on the boards, each of their frames must be blended with it.
    count.firstElementChild?.addEventListener("animationend", () => sign === "Go!" && show(node, !card.hidden));
    show(node, isUp || Boolean(sign));
    if (!isUp) return sign || "";
    const { heading, line, more, offer } = cardOf(state, people);
    const go = element("button", { type: "button", tabindex: "-1" }, offer[0]);
    go.addEventListener("click", () => press(offer[1]));
    card.dataset.status = status;
    node.toggleAttribute("data-end", offer[1] === "restart");
    card.replaceChildren(
      ...(status === "won" ? [icon(CUP)] : []),
      element("strong", { dir: "auto" }, heading),
      element("p", {}, line),
      ...more,
      go,
    );
    return `${heading} ${line}`;
  }
  return { node, update };
}
