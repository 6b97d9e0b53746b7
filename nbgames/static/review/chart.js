// A review's chart of the loss at each move, and its list of blunders. Neither needs a kernel.

import { element, setText, show } from "../core/dom.js";

/**
 * @typedef {object} Blunder its moves and its loss are text, as Python writes them
 * @property {number} number counts from 1
 * @property {string} played
 * @property {string} best
 * @property {string} loss
 *
 * @typedef {object} ReviewData
 * @property {(number | null)[]} losses one for each move, or null for a move that could not be judged
 * @property {Blunder[]} blunders worst first
 * @property {string[]} [movers] who made each move, in a game for several players
 * @property {number} [skipped] for a part of a game, the moves before it, which are added to each number that is shown
 */

const INFINITE = 1e308; // JSON has no infinity, so Python sends its largest float
const DWARFS = 30; // a loss so many times the next one would flatten the chart, so its bar is cut
const BELOW_CUT = 0.5; // the share of the height that the other bars then have
const SHORTEST = 0.03; // so that a small loss still differs from none
const REACH = { mouse: 5, finger: 14 }; // pixels within which a pointer means the tallest bar

const DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} loss */
function lossText(loss) {
  if (loss >= INFINITE) return "∞";
  return loss >= 1e7 || loss < 1e-4 ? loss.toExponential(1) : DIGITS.format(loss);
}

/**
 * The largest loss that is drawn to scale, and its height as a share of the chart's.
 * @param {(number | null)[]} losses
 */
function scaleOf(losses) {
  const sorted = losses.flatMap((loss) => (loss && loss > 0 ? [loss] : [])).sort((a, b) => b - a);
  const finite = sorted.filter((loss) => loss < INFINITE);
  const gap = finite.findLastIndex((loss, at) => at > 0 && at <= finite.length / 2 && finite[at - 1] > DWARFS * loss);
  const top = finite[Math.max(0, gap)] ?? 0;
  return { top, share: sorted[0] > top ? BELOW_CUT : 1 };
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
function vector(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * Round numbers of moves to write under the chart.
 * @param {number} count
 * @param {number} skipped
 */
function ticksOf(count, skipped) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, count / 6)));
  const step = power * ([1, 2, 5].find((factor) => count / (power * factor) <= 6) ?? 10);
  const [first, last] = [Math.floor(skipped / step) + 1, Math.floor((skipped + count) / step)];
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
}

/**
 * One path for each kind of bar, so that thousands of moves cost no more elements than three.
 * @param {ReviewData} data
 * @param {(number: number) => string} across where a move is, as a percentage of the width
 */
function drawing({ losses, blunders, skipped = 0 }, across) {
  const { top, share } = scaleOf(losses);
  const worst = new Set(blunders.map(({ number }) => number));
  /** @param {number} loss */
  const height = (loss) => (loss > top ? 1 : Math.max(SHORTEST, (share * loss) / top));
  const paths = { unjudged: "", best: "", loss: "", blunder: "", cut: "" };
  losses.forEach((loss, at) => {
    if (loss === null) paths.unjudged += `M${at} 0h1v100h-1z`;
    else if (loss > 0) paths[worst.has(at + 1) ? "blunder" : "loss"] += `M${at + 0.5} 100v${-100 * height(loss)}`;
    else paths.best += `M${at + 0.5} 100v3`;
    if (loss !== null && loss > top) paths.cut += `M${at + 0.5} 19v3M${at + 0.5} 25v3`;
  });
  const bars = Object.entries(paths).map(([kind, d]) => vector("path", { class: `nbg-chart-${kind}`, d }));
  /** @type {Element[]} */
  const parts = [vector("svg", { viewBox: `0 0 ${losses.length || 1} 100`, preserveAspectRatio: "none" }, ...bars)];
  /**
   * @param {string} kind
   * @param {Partial<CSSStyleDeclaration>} place
   */
  function add(kind, place, text = "") {
    const node = element("span", { class: `nbg-chart-${kind}` }, text);
    Object.assign(node.style, place);
    parts.push(node);
  }
  if (top) add("level", { bottom: `${100 * share}%` }, lossText(top));
  for (const number of ticksOf(losses.length, skipped)) add("tick", { left: across(number - skipped) }, `${number}`);
  for (const number of worst) add("dot", { left: across(number), bottom: `${100 * height(losses[number - 1] ?? 0)}%` });
  return parts;
}

/**
 * @param {Blunder} blunder
 * @param {string} [mover]
 */
function blunderButton({ number, played, best, loss }, mover) {
  /** @type {(kind: string, text: string) => HTMLElement} */
  const move = (kind, text) => element("span", { class: `nbg-blunder-${kind}`, title: text }, element("bdi", {}, text));
  const unseen = (/** @type {string} */ words) => element("span", { class: "nbg-voice" }, words);
  return element(
    "button",
    { type: "button" },
    unseen(`Move ${number}: ${mover ? `${mover} ` : ""}played`),
    element("b", { "aria-hidden": "true" }, `${number}`),
    ...(mover ? [element("bdi", { class: "nbg-blunder-mover", "aria-hidden": "true", title: mover }, mover)] : []),
    move("played", played),
    unseen("better"),
    move("best", best),
    unseen("loss"),
    element("span", { class: "nbg-blunder-loss" }, loss),
  );
}

/**
 * Scrolls a list to one of its lines. `scrollIntoView` would scroll the notebook too.
 * @param {HTMLElement} line
 * @param {HTMLElement} list
 */
export function reveal({ offsetTop, offsetHeight }, list) {
  list.scrollTop = Math.min(offsetTop, Math.max(offsetTop + offsetHeight - list.clientHeight, list.scrollTop));
}

/** @param {ReviewData} data */
function summaryOf({ losses, movers }) {
  const judged = losses.filter((loss) => loss !== null);
  const unjudged = losses.length - judged.length;
  if (!losses.length) return "No move was made";
  if (!judged.length) return "No move could be judged";
  /** @param {(number | null)[]} some */
  const share = (some) =>
    `${some.filter((loss) => loss === 0).length} of ${some.filter((loss) => loss !== null).length}`;
  const byMover = [...new Set(movers)].map(
    (name) => `${name} ${share(losses.filter((_, at) => movers?.[at] === name))}`,
  );
  const best = movers ? `No loss: ${byMover.join(", ")}` : `Best move in ${share(losses)}`;
  return unjudged ? `${best} · ${unjudged} not judged` : best;
}

/**
 * @param {ReviewData} data
 * @param {(number: number) => void} choose is told the move that the user wants to see, counted from 1
 * @param {AbortSignal} [signal]
 * @returns {{node: HTMLElement, setCurrent: (number: number | null) => void}} `node` holds the chart and the list.
 *   `setCurrent` says which move is shown, and does not call `choose`.
 */
export function reviewChart(data, choose, signal) {
  const { losses, blunders, movers, skipped = 0 } = data;
  const count = losses.length;
  /** @param {number} number */
  const across = (number) => `${(100 * (number - 0.5)) / count}%`;
  const inOrder = blunders.map(({ number }) => number).sort((a, b) => a - b);
  const summary = summaryOf(data);

  const reading = element("span", { class: "nbg-chart-reading" }, summary);
  const cursor = element("span", { class: "nbg-chart-cursor", hidden: "" });
  const hover = element("span", { class: "nbg-chart-hover", hidden: "" });
  // A real slider, though unseen, since screen readers on phones can move no other kind.
  const label = "Loss at each move. Page Up and Page Down go from blunder to blunder";
  const slider = element("input", { type: "range", min: "1", max: `${count}`, value: "1", "aria-label": label });
  const art = element("div", { "aria-hidden": "true" }, hover, cursor, ...drawing(data, across));
  const plot = element("div", { class: "nbg-chart-plot" }, art, slider);
  plot.style.setProperty("--nbg-moves", `${count || 1}`);
  show(plot, count > 0);
  // A player's name makes the reading longer, so the title gives way.
  const heading = element("header", {}, element("strong", {}, movers ? "Loss" : "Loss by move"), reading);

  const buttons = blunders.map((blunder) =>
    blunderButton({ ...blunder, number: skipped + blunder.number }, movers?.[blunder.number - 1]),
  );
  const list = element("ol", { "aria-label": "Blunders, worst first" }, ...buttons.map((b) => element("li", {}, b)));
  const key = ["played", "best"].map((kind) =>
    element("span", { class: `nbg-blunder-${kind}` }, kind === "best" ? "better" : kind),
  );
  const listHeading = element("header", {}, element("strong", {}, "Blunders"), ...(blunders.length ? key : []));
  const none = element("p", {}, losses.some((loss) => loss !== null) ? "No blunders" : "Nothing to judge");
  const node = element(
    "div",
    { class: "nbg-review", role: "group", "aria-label": "Review", "data-lm-suppress-shortcuts": "true" },
    element("div", { class: "nbg-chart" }, heading, plot),
    element("div", { class: "nbg-blunders" }, listHeading, blunders.length ? list : none),
  );

  node.toggleAttribute("data-movers", Boolean(movers));

  /** @type {number | null} */
  let current = null;

  /** @param {number} number */
  function describe(number) {
    const loss = losses[number - 1];
    const blunder = blunders.find((each) => each.number === number);
    const move = `Move ${skipped + number}${movers ? ` by ${movers[number - 1]}` : ""}`;
    if (blunder) return `${move}: loss ${blunder.loss}`;
    if (loss === null) return `${move}: not judged`;
    return `${move}: ${loss > 0 ? `loss ${lossText(loss)}` : movers ? "no loss" : "best"}`;
  }

  function speak() {
    const number = slider.valueAsNumber;
    slider.setAttribute("aria-valuetext", `${describe(number)}${inOrder.includes(number) ? ", a blunder" : ""}`);
  }

  /**
   * @param {HTMLElement} line
   * @param {number | null} number
   */
  function point(line, number) {
    show(line, number !== null);
    if (number !== null) line.style.left = across(number);
    const read = number ?? current;
    setText(reading, read === null ? summary : describe(read));
  }

  /** @param {number | null} number */
  function setCurrent(number) {
    const next = number !== null && number >= 1 && number <= count ? number : null;
    if (next === current) return;
    current = next;
    point(cursor, current);
    if (current !== null) slider.valueAsNumber = current;
    speak();
    buttons.forEach((button, at) => {
      const isCurrent = blunders[at].number === current;
      button.setAttribute("aria-current", `${isCurrent}`);
      if (isCurrent) reveal(button, list);
    });
  }

  /** @param {number} number */
  function go(number) {
    setCurrent(number);
    choose(number);
  }

  /**
   * Where bars are too thin to aim at, a pointer means the tallest one near it.
   * @param {MouseEvent} event
   */
  function moveAt(event) {
    const { left, width } = art.getBoundingClientRect();
    const reach = "pointerType" in event && event.pointerType === "touch" ? REACH.finger : REACH.mouse;
    const under = Math.max(1, Math.min(count, Math.ceil(((event.clientX - left) / width) * count)));
    const around = Math.floor((reach / width) * count);
    let tallest = under;
    for (let number = Math.max(1, under - around); number <= Math.min(count, under + around); number++) {
      if ((losses[number - 1] ?? 0) > (losses[tallest - 1] ?? 0)) tallest = number;
    }
    return tallest;
  }

  /** @param {PointerEvent} event */
  function pointerMoved(event) {
    const number = moveAt(event);
    point(hover, number);
    if (plot.hasPointerCapture(event.pointerId) && event.pointerType !== "touch" && number !== current) go(number);
  }

  /** @param {MouseEvent} event */
  function clicked(event) {
    if (event.target === slider) return;
    slider.focus({ preventScroll: true });
    go(moveAt(event));
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const from = current ?? 0;
    /** @type {Record<string, number | undefined>} */
    const targets = {
      PageDown: inOrder.find((number) => number > from),
      PageUp: inOrder.findLast((number) => number < (current ?? count + 1)),
      Enter: slider.valueAsNumber,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    const number = targets[event.key];
    if (number) go(number);
  }

  if (count) speak();
  plot.addEventListener("pointerdown", (event) => plot.setPointerCapture(event.pointerId), { signal });
  plot.addEventListener("pointermove", pointerMoved, { signal });
  plot.addEventListener("pointerleave", () => point(hover, null), { signal });
  plot.addEventListener("click", clicked, { signal });
  slider.addEventListener("input", () => go(slider.valueAsNumber), { signal });
  slider.addEventListener("keydown", pressed, { signal });
  for (const [at, button] of buttons.entries()) {
    button.addEventListener("click", () => go(blunders[at].number), { signal });
  }
  return { node, setCurrent };
}
