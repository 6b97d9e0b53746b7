// A replay's controls, in the bar under the game. Python shows the position that they ask for.

import { element, icon, setText, show } from "./dom.js";

/** @typedef {import("./types.js").Place} Place */
/** @typedef {{position: number} | {move: number}} Target */

const SPEEDS = [1, 4, 16];
const QUICKEST = 50; // milliseconds between two pictures; faster playback skips positions
const MOVE_MS = 600; // for each whole move, before the speed divides it

const ICONS = { play: "M7 4.5v15L19 12z", pause: "M8 5v14M16 5v14", back: "M14.5 6l-6 6 6 6", on: "M9.5 6l6 6-6 6" };

/**
 * @param {string} label
 * @param {Node | string} content
 */
export function control(label, content) {
  return element("button", { class: "nbg-tool", type: "button", "aria-label": label, title: label }, content);
}

/**
 * @param {HTMLElement} node
 * @param {string} label
 * @returns {boolean} whether it had another
 */
function relabel(node, label) {
  if (node.title === label) return false;
  for (const name of ["title", "aria-label"]) node.setAttribute(name, label);
  return true;
}

/** @param {number} ms */
function clockText(ms) {
  const [hours, minutes, seconds] = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map(Math.floor);
  const two = (/** @type {number} */ part) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}

/**
 * Where a replay stands, in two short lines. The move that is named is the one to be made, as in a review.
 * @param {Place} place
 * @param {boolean} byMoves
 */
function reading({ position, last, moves, time }, byMoves) {
  const step = `${position} / ${last}`;
  const clock = time?.total ? `${clockText(time.ms)} / ${clockText(time.total)}` : "";
  if (!moves?.count) return [step, clock];
  const skipped = moves.skipped ?? 0;
  const total = moves.made < moves.count ? ` / ${skipped + moves.count}` : ""; // the last one may be unfinished
  const move = position === last ? "End" : `Move ${skipped + moves.made + 1}${total}`;
  return [move, byMoves ? clock : [time?.total && clockText(time.ms), `step ${position}`].filter(Boolean).join(" · ")];
}

/**
 * @param {object} shell a game's, or whatever else has positions to go through
 * @param {{send: (type: string, details: any) => Promise<unknown>, state?: string}} shell.connection
 * @param {AbortSignal} shell.signal
 * @param {Pick<import("./types.js").Frame, "replay"> & {error?: unknown}} shell.frame
 * @param {boolean} shell.onScreen
 */
export function scrubber(shell) {
  const { connection, signal } = shell;
  /** @type {() => Place} */
  const place = () => shell.frame.replay ?? { position: 0, last: 0, rest: 0 };
  const { last } = place();
  const wholeMoves = place().moves?.count ?? 0;
  const play = control("Play", icon(ICONS.play));
  const [back, on] = [control("", icon(ICONS.back)), control("", icon(ICONS.on))];
  const [unit, faster] = [control("", ""), control("Speed 1×", "1×")];
  const slider = element("input", { type: "range", min: "0" });
  const lines = [element("span"), element("small")];
  const count = element("span", { class: "nbg-count" }, ...lines);
  const attributes = { class: "nbg-scrubber", role: "group", "aria-label": "Replay" };
  const node = element("div", attributes, play, back, slider, on, count, unit, faster);
  for (const step of [back, on]) step.classList.add("nbg-step");
  unit.classList.add("nbg-unit");
  show(unit, wholeMoves > 0 && wholeMoves !== last);

  let byMoves = wholeMoves > 0;
  let speed = SPEEDS[0];
  /** @type {Target | null} what Python has yet to show */
  let wanted = null;
  /** @type {object | null} stands for the playback that is running */
  let playback = null;

  const end = () => (byMoves ? wholeMoves : last);
  /** @type {(value: number) => Target} */
  const target = (value) => {
    const kept = Math.max(0, Math.min(end(), value));
    return byMoves ? { move: kept } : { position: kept };
  };

  /** Where the slider stands. It runs ahead of the picture, so that it follows a drag. */
  function value() {
    /** @type {{position: number, move?: number}} */
    const { position, move = 0 } = { position: place().position, move: place().moves?.made, ...wanted };
    return byMoves ? move : position;
  }

  /** The words keep the room of their longest, or the slider would change its length under the pointer. */
  function setUnit() {
    const { moves, time } = place();
    const latest = {
      ...place(),
      position: last - 1,
      moves: moves && { ...moves, made: wholeMoves - 1 },
      time: time && { ...time, ms: time.total },
    };
    const [first, second] = reading(latest, byMoves);
    count.style.minWidth = `${Math.max(first.length, 0.85 * second.length) + 1}ch`;
    slider.max = `${end()}`;
    slider.setAttribute("aria-label", byMoves ? "Move" : "Position");
    relabel(back, `Previous ${byMoves ? "move" : "position"}`);
    relabel(on, `Next ${byMoves ? "move" : "position"}`);
    relabel(unit, byMoves ? "Moves: switch to single keys and ticks" : "Steps: switch to whole moves");
    setText(unit, byMoves ? "Moves" : "Steps");
  }

  function update() {
    if (connection.state === "dead") {
      wanted = playback = null;
      for (const each of [play, back, slider, on, unit, faster]) each.disabled = true;
    }
    slider.valueAsNumber = value();
    slider.style.setProperty("--nbg-played", `${last ? value() / end() : 0}`);
    const words = reading(place(), byMoves);
    for (const [index, line] of lines.entries()) setText(line, words[index]);
    slider.setAttribute("aria-valuetext", words.filter(Boolean).join(", ").replaceAll(" / ", " of "));
    if (relabel(play, playback ? "Pause" : "Play")) play.replaceChildren(icon(playback ? ICONS.pause : ICONS.play));
  }

  /**
   * One request is in flight at a time and the newest wins, so a drag never queues up behind the kernel.
   * @param {Target} where
   * @param {boolean} [animate]
   */
  async function seek(where, animate = false) {
    const idle = wanted === null;
    wanted = where;
    update();
    if (!idle) return;
    for (let sent = null; wanted && sent !== wanted; ) {
      sent = wanted;
      await connection.send("seek", { ...wanted, animate });
    }
    wanted = null;
    update();
  }

  /**
   * Where playback goes next, and how long it first rests on what is shown.
   * @returns {[Target, number]}
   */
  function onward() {
    const { moves, rest } = place();
    if (byMoves && speed === 1 && moves?.onward) return [{ position: moves.onward.position }, moves.onward.rest];
    const each = (byMoves ? MOVE_MS : rest) / speed;
    const stride = each && speed > 1 ? Math.max(1, Math.round(QUICKEST / each)) : 1;
    return [target(value() + stride), each * stride];
  }

  async function toggle() {
    const mine = playback ? null : {};
    playback = mine;
    update();
    const goesOn = () =>
      playback === mine && place().position < last && shell.onScreen && !signal.aborted && !shell.frame.error;
    if (!mine) return;
    for (let next = place().position === last ? { position: 0 } : onward()[0]; ; next = onward()[0]) {
      const started = performance.now();
      await seek(next, speed === 1);
      if (goesOn()) await new Promise((resolve) => setTimeout(resolve, started + onward()[1] - performance.now()));
      if (!goesOn()) break;
    }
    if (playback === mine) playback = null;
    update();
  }

  /**
   * @param {Target} where
   * @param {boolean} [animate]
   */
  function go(where, animate) {
    playback = null;
    seek(where, animate);
  }

  /** From the middle of a whole move, its start is one step back. */
  function stepBack() {
    go(target(value() - (byMoves && !wanted && place().moves?.isBegun ? 0 : 1)));
  }

  function pause() {
    playback = null;
    update();
  }

  function changeSpeed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    setText(faster, `${speed}×`);
    relabel(faster, `Speed ${speed}×`);
  }

  function changeUnit() {
    byMoves = !byMoves;
    setUnit();
    update();
  }

  const stepOn = () => go(target(value() + 1), true);
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": toggle,
    ArrowLeft: stepBack,
    ArrowRight: stepOn,
    Home: () => go(target(0)),
    End: () => go(target(end())),
  };

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && event.target !== slider) return; // it presses the button
    event.preventDefault();
    keys[event.key]();
  }

  node.addEventListener("keydown", keyDown, { signal });
  play.addEventListener("click", toggle, { signal });
  back.addEventListener("click", stepBack, { signal });
  on.addEventListener("click", stepOn, { signal });
  unit.addEventListener("click", changeUnit, { signal });
  faster.addEventListener("click", changeSpeed, { signal });
  slider.addEventListener("input", () => go(target(slider.valueAsNumber)), { signal });
  show(node, last > 0);
  setUnit();
  return { node, update, toggle, pause, go, keyDown, slider, jump: (/** @type {number} */ to) => go(target(to)) };
}
