// The panel of Falling Letters: the rule, the words spelled, the buttons and the key hints.

import { button, element, ICONS, icon, setText, show } from "../core/dom.js";
import { keyLabel } from "../core/keyboard.js";

/** @typedef {import("../core/shell.js").Shell} Shell */

/** @type {Record<string, string>} */
const DRAWINGS = {
  ...ICONS,
  shuffle: "M3 7h3.5c4.5 0 5.5 10 10 10H21M3 17h3.5c4.5 0 5.5-10 10-10H21M18 4l3 3-3 3M18 14l3 3-3 3",
};
/** Neither font has arrows. @type {Record<string, string>} */
const ARROW_KEYS = {
  arrowleft: ICONS.left,
  arrowright: ICONS.right,
  arrowup: "M12 19V5M6 11l6-6 6 6",
  arrowdown: ICONS.soft_drop,
};
const BUTTONS = {
  left: "Move left",
  rotate: "Rotate",
  right: "Move right",
  shuffle: "Shuffle",
  soft_drop: "Soft drop",
  hard_drop: "Slam",
};
/** In ems, with their tracking. A word that is wider than these say wraps. @type {Record<string, number>} */
const LETTER_WIDTHS = { I: 0.42, J: 0.46, M: 1.04, W: 1.1, _: 0.7 };
const USUAL_WIDTH = 0.8;
const CHEVRON = "M6 15l6-6 6 6";
const FADE_IN = { duration: 200, easing: "ease-out" };

/** @param {string} text */
export function label(text) {
  return element("div", { class: "fl-label" }, text);
}

/**
 * The first key of an action, as a keycap.
 * @param {Shell} shell
 * @param {string} action
 */
export function keycap(shell, action) {
  const cap = element("kbd");
  shell.onOption("keymap", (keymap) => {
    const [key] = keymap[action];
    show(cap, key !== undefined);
    if (key !== undefined) cap.replaceChildren(ARROW_KEYS[key] ? icon(ARROW_KEYS[key]) : keyLabel(key));
  });
  return cap;
}

/** @param {Shell} shell */
function ruleCard(shell) {
  const [heading, text] = [element("div", { class: "fl-heading" }), element("div", { class: "fl-small" })];
  shell.onFrame(({ picture: { rule } }) => {
    setText(heading, rule[0]);
    setText(text, rule[1]);
  });
  return element("div", { class: "fl-card fl-rule" }, heading, text);
}

/**
 * A word, whose type the style sheet makes as small as its row needs.
 * @param {string} word
 */
function wordText(word) {
  const width = [...word].reduce((sum, letter) => sum + (LETTER_WIDTHS[letter] ?? USUAL_WIDTH), 0);
  return element("span", { class: "fl-word", style: `--ems: ${width}` }, element("span", {}, word));
}

/** @param {[string, number]} entry */
function wordRow([word, score]) {
  const parts = [wordText(word), " ", element("span", { class: "fl-points" }, `+${score}`)];
  return element("li", {}, ...parts);
}

/**
 * Keeps the rows of a list from word to word. Made anew, they would be most of the page's garbage.
 * @param {HTMLElement} list
 * @returns {(words: any[], total: number) => HTMLElement[]} shows the last words of `total`, the newest first
 */
function wordRows(list) {
  /** @type {Map<string, HTMLElement>} */
  let kept = new Map();
  return (words, total) => {
    const keys = words.map((word, index) => `${total - words.length + index} ${word}`);
    const rows = new Map(keys.map((key, index) => [key, kept.get(key) ?? wordRow(words[index])]));
    for (const [key, row] of kept) if (!rows.has(key)) row.remove();
    kept = rows;
    const newestFirst = [...rows.values()].reverse();
    for (const [index, row] of newestFirst.entries()) {
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    }
    return newestFirst;
  };
}

/** @param {Shell} shell */
function wordsCard(shell) {
  const list = element("ol", { "aria-label": "Words spelled, newest first" });
  const empty = element("div", { class: "fl-small fl-empty" }, "Your words will gather here.");
  const roll = element("div", { class: "fl-roll", "data-keeps-focus": "", "data-keeps-pause": "" }, list, empty);
  // Tab stops here only when there is something to scroll.
  const offerToScroll = () => {
    roll.tabIndex = roll.scrollHeight > roll.clientHeight ? 0 : -1;
  };
  shell.onLayout(offerToScroll);
  const showRows = wordRows(list);
  let [shown, count] = ["", Number.POSITIVE_INFINITY];
  shell.onFrame(({ picture: { words, word_count: total } }) => {
    if (shown === `${total} ${words}`) return;
    const added = Math.min(total - count, words.length);
    [shown, count] = [`${total} ${words}`, total];
    const rows = showRows(words, total);
    show(empty, rows.length === 0);
    if (added > 0) roll.scrollTop = 0;
    offerToScroll();
    if (added <= 0 || shell.reducedMotion) return;
    list.animate({ transform: [`translateY(${-added * rows[0].offsetHeight}px)`, "none"] }, FADE_IN);
    for (const row of rows.slice(0, added)) row.animate({ opacity: [0, 1] }, FADE_IN);
  });
  const card = element("div", { class: "fl-card fl-words" }, label("Words spelled"), roll);
  shell.onFrame(({ picture }) => show(card, !picture.practice));
  return card;
}

/** @param {[string, "done" | "now" | "open"]} entry */
function checkRow([word, state]) {
  const hidden = word.startsWith("_");
  const spoken = `${hidden ? `${word.length} letters` : word}${state === "done" ? ", spelled" : ""}`;
  const attributes = { "data-state": state, "aria-label": spoken, "aria-current": `${state === "now"}` };
  const text = wordText(word);
  text.classList.toggle("fl-blanks", hidden);
  return element(
    "li",
    attributes,
    text,
    state === "done" ? element("span", { class: "fl-tick" }, icon(ICONS.tick)) : "",
  );
}

/**
 * The list of a spelling practice, which keeps the word that is falling in sight.
 * @param {Shell} shell
 */
function practiceCard(shell) {
  const list = element("ol", { "aria-label": "Words to spell" });
  const keeps = { "data-keeps-focus": "", "data-keeps-pause": "" };
  const roll = element("div", { class: "fl-roll", tabindex: "0", ...keeps }, list);
  const hide = element("button", { class: "fl-label fl-hide", type: "button", ...keeps });
  shell.clickToPress(hide, "hide_words");
  shell.onOption("hide_words", (hidden) => {
    setText(hide, hidden ? "Show" : "Hide");
    hide.setAttribute("aria-label", `${hide.textContent} the words`);
  });
  shell.onFrame(({ assists }) => show(hide, assists));
  const card = element("div", { class: "fl-card fl-words fl-practice" }, label("To spell"), hide, roll);
  const follow = () => {
    const row = /** @type {HTMLElement | null} */ (list.querySelector('[data-state="now"]'));
    if (row) roll.scrollTop = row.offsetTop - list.offsetTop - (roll.clientHeight - row.offsetHeight) / 2;
  };
  let shown = "";
  shell.onFrame(({ picture: { practice } }) => {
    show(card, practice !== null);
    if (practice === null || shown === `${practice}`) return;
    shown = `${practice}`;
    list.replaceChildren(...practice.map(checkRow));
    follow();
  });
  shell.onLayout(follow);
  return card;
}

/**
 * How a teacher's list was read. Its button lays the details over the panel.
 * @param {Shell} shell
 */
function readingCard(shell) {
  const [summary, first] = [element("span"), element("span", { class: "fl-first" })];
  const toggle = element("button", { type: "button" }, element("span", {}, summary, first), icon(CHEVRON));
  const notes = element("div", { class: "fl-notes", tabindex: "0", role: "note", "aria-label": "The word list" });
  const card = element("div", { class: "fl-reading", "data-keeps-focus": "", "data-keeps-pause": "" }, toggle, notes);
  const open = (/** @type {boolean} */ isOpen) => {
    toggle.setAttribute("aria-expanded", `${isOpen}`);
    show(notes, isOpen);
  };
  toggle.addEventListener("click", () => open(Boolean(notes.hidden)));
  /** @param {[string, string]} note */
  const row = ([entries, reason]) => element("div", {}, element("bdi", {}, entries), reason);
  let shown = "";
  shell.onFrame(({ picture: { reading } }) => {
    if (shown === JSON.stringify(reading)) return;
    shown = JSON.stringify(reading);
    show(card, reading !== null);
    open(false);
    if (reading === null) return;
    setText(summary, reading.summary);
    setText(first, reading.first);
    first.toggleAttribute("data-missing", reading.is_missing);
    notes.replaceChildren(...reading.details.map(row));
    toggle.toggleAttribute("disabled", reading.details.length === 0);
  });
  return card;
}

/** @param {Shell} shell */
function buttons(shell) {
  const pad = element("div", { class: "fl-pad" });
  for (const [action, name] of Object.entries(BUTTONS)) {
    const node = button("fl-key", name, icon(DRAWINGS[action]));
    node.dataset.action = action;
    node.title = name;
    shell.holdToPress(node, action);
    pad.append(node);
  }
  return pad;
}

/** @param {Shell} shell */
function keyHints(shell) {
  const hint = (/** @type {string} */ text, /** @type {string[]} */ ...actions) => {
    const node = element("span", { class: "fl-hint" }, ...actions.map((action) => keycap(shell, action)), text);
    const hasKey = (/** @type {Record<string, string[]>} */ keymap) => actions.some((action) => keymap[action][0]);
    shell.onOption("keymap", (keymap) => show(node, hasKey(keymap)));
    return node;
  };
  return element(
    "div",
    { class: "fl-hints" },
    element("div", {}, hint("move", "left", "right"), hint("rotate", "rotate"), hint("shuffle", "shuffle")),
    element("div", {}, hint("soft drop", "soft_drop"), hint("slam", "hard_drop"), hint("pause", "pause")),
  );
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} next the holder of the preview
 */
export function makePanel(shell, next) {
  const cards = [ruleCard(shell), wordsCard(shell), practiceCard(shell), readingCard(shell)];
  return element("div", { class: "fl-panel" }, next, ...cards, buttons(shell), keyHints(shell));
}
