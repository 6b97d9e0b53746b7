// A published replay or review. It holds no rule: it only chooses among the pictures and words that Python made.

import { element } from "../core/dom.js";
import { scrubber } from "../core/scrubber.js";
import { reviewChart } from "../review/chart.js";
import { board } from "./board.js";
import { facts } from "./facts.js";
import { moveList } from "./moves.js";

/** @typedef {import("./types.js").PageData} PageData */

const MOVE_MS = 600; // how long playback rests before a move
const TICK_MS = { least: 50, most: 600 };

/** @param {string} base64 */
function blobOf(base64) {
  return new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
}

/**
 * @param {DOMStringMap} stored
 * @returns {Promise<[PageData, ImageBitmap[]]>}
 */
function unpack({ scenes = "", sheets = "" }) {
  const text = blobOf(scenes).stream().pipeThrough(new DecompressionStream("deflate"));
  const bitmaps = sheets.split(" ").map((sheet) => createImageBitmap(blobOf(sheet)));
  return Promise.all([new Response(text).json(), Promise.all(bitmaps)]);
}

/**
 * Where the slider stands in this scene.
 * @param {PageData} data
 * @param {number} position
 */
function placeOf({ scenes, starts, skipped }, position) {
  const last = scenes.length - 1;
  const begun = starts.findLastIndex((start) => start <= position);
  const made = position === last ? starts.length : Math.max(0, begun);
  const onward = Math.min(last, position + 1);
  // Where a clock moves the game on between its moves, playback keeps the game's own time.
  const passes = Math.min(TICK_MS.most, Math.max(TICK_MS.least, scenes[onward].ms - scenes[position].ms));
  const rest = last > starts.length && !scenes[position].note ? passes : MOVE_MS;
  const isBegun = position > (starts[made] ?? last);
  return {
    position,
    last,
    rest,
    moves: { made, count: starts.length, skipped, isBegun, onward: { position: onward, rest } },
    time: { ms: scenes[position].ms, total: scenes[last].ms },
  };
}

/**
 * The slider's keys work wherever the focus is, unless what has it uses them.
 * @param {HTMLElement} root
 * @param {HTMLElement} slider
 */
function shareKeys(root, slider) {
  const isAlone = root.parentElement === document.body;
  (isAlone ? document.body : root).addEventListener("keydown", (event) => {
    const { key, altKey, ctrlKey, metaKey } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    const isArrow = key === "ArrowLeft" || key === "ArrowRight";
    if (target.closest("input, .nbg-scrubber") || (!isArrow && target.closest("button, ol, .nbg-page-note"))) return;
    const copy = new KeyboardEvent("keydown", { key, altKey, ctrlKey, metaKey, bubbles: true, cancelable: true });
    if (!slider.dispatchEvent(copy)) event.preventDefault();
  });
}

/**
 * @param {HTMLElement} root
 * @param {PageData} data
 * @param {ImageBitmap[]} sheets
 */
function build(root, data, sheets) {
  const { scenes, starts, review } = data;
  const picture = board(data, sheets);
  const shell = {
    signal: new AbortController().signal,
    onScreen: true,
    frame: { replay: placeOf(data, 0) },
    connection: {
      /** @type {(type: string, target: {position?: number, move?: number}) => Promise<void>} */
      send: async (_, { position, move = 0 }) => showScene(position ?? starts[move] ?? scenes.length - 1),
    },
  };
  const controls = scrubber(shell);
  const words = facts(data, point);
  const choose = (/** @type {number} */ number) => controls.go({ move: number - 1 });
  const overview = review ? reviewChart(review, choose) : moveList(data, choose);

  /** The scene in which the move that is shown began. Where none has, it is the one that is shown. */
  function begun() {
    const { position, moves } = shell.frame.replay;
    return moves.isBegun ? starts[moves.made] : position;
  }

  /** @param {number | null} line of the values */
  function point(line) {
    const { position } = shell.frame.replay;
    if (line === null) picture.draw(position, scenes[position].marks);
    else picture.draw(begun(), scenes[begun()].aims?.[line]);
  }

  /** @param {number} position */
  function showScene(position) {
    shell.frame.replay = placeOf(data, position);
    const { made, count, skipped } = shell.frame.replay.moves;
    words.update(position, begun());
    point(null);
    picture.node.setAttribute("aria-label", made < count ? `The board at move ${skipped + made + 1}` : "The board");
    overview.setCurrent(made + 1);
  }

  const stage = element("div", { class: "nbg-page-stage" }, picture.node);
  const bar = element("div", { class: "nbg-bar" }, controls.node);
  const player = element("div", { class: "nbg-page-player" }, stage, bar);
  const summary = element("div", { class: "nbg-page-summary" }, words.standing, words.verdict, overview.node);
  const side = element("div", { class: "nbg-page-side" }, summary, words.agent);
  root.style.setProperty("--nbg-aspect", `${picture.node.width / picture.node.height}`);
  root.toggleAttribute("data-touch", matchMedia("(pointer: coarse)").matches);
  root.querySelector("figure")?.replaceWith(element("div", { class: "nbg-page-body" }, player, side));
  shareKeys(root, /** @type {HTMLElement} */ (controls.node.querySelector("input")));
  showScene(review?.blunders.length ? starts[review.blunders[0].number - 1] : 0);
  controls.update();
}

/**
 * Until this is done, and wherever scripts may not run, the page shows the last position.
 * @param {HTMLElement} root
 */
export async function start(root) {
  root.dataset.scripted = "";
  try {
    build(root, ...(await unpack(/** @type {HTMLElement} */ (root.lastElementChild).dataset)));
  } catch (error) {
    delete root.dataset.scripted;
    root.querySelector("figcaption")?.replaceChildren(`This browser cannot step through the game: ${error}`);
    throw error;
  }
}
