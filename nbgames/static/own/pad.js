// The pad of choices. It keeps its room while no cell is selected, so that the board does not move.

import { button, element, icon, setText, show } from "../core/dom.js";
import { choiceWords } from "./places.js";

const BACKSPACE = "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5";
const MAX_KEYS = 1000;

/** @param {import("./hand.js").Hand} hand */
export function makePad(hand) {
  const { shell } = hand;
  const pad = element("div", { class: "og-pad", role: "group", "aria-label": "Choices" });
  const note = element("span", { class: "og-pad-note" });
  /** @type {Map<string, HTMLButtonElement>} */
  const keys = new Map();

  /** @param {string} choice */
  function makeKey(choice) {
    const erases = choice === (hand.places.picture.pad.includes("") ? "" : "0");
    const key = button("og-key", choiceWords(choice), choice, ...(erases ? [icon(BACKSPACE)] : []));
    key.toggleAttribute("data-word", [...choice].length > 3);
    if (/[^ -~]/.test(choice)) key.tabIndex = 0; // the keyboard may lack that character
    key.addEventListener("click", ({ detail }) => {
      hand.typed = "";
      if (hand.selected === null) shell.say("Select a cell first.");
      else hand.tap(hand.selected, { typed: choice, clicks: detail });
    });
    return key;
  }

  /** @param {string[]} choices */
  function layOut(choices) {
    if (JSON.stringify(choices) === JSON.stringify([...keys.keys()])) return;
    // The focus must stay in the game, or its keys would go to the notebook.
    if (pad.matches(":focus-within")) shell.root.focus({ preventScroll: true });
    // A key stays in the page, or a press on it would be lost. Only the look of "0" depends on the others.
    const old = new Map(keys);
    old.delete("0");
    keys.clear();
    for (const choice of choices) keys.set(choice, old.get(choice) ?? makeKey(choice));
    /** @type {Element[]} */
    const nodes = [...keys.values(), ...(choices.length === 1 ? [note] : [])];
    for (const node of [...pad.children]) if (!nodes.includes(node)) node.remove();
    for (const [index, node] of nodes.entries()) {
      if (pad.children[index] !== node) pad.insertBefore(node, pad.children[index] ?? null);
    }
  }

  // A review marks a choice on its cell, so only a player needs the pad.
  hand.onChange(() => {
    const { places, selected, typed, canPlay } = hand;
    layOut(shell.frame.watching ? [] : places.picture.pad.slice(0, MAX_KEYS));
    show(pad, keys.size > 0);
    const [letter] = places.picture.pad[0]?.match(/^\w/) ?? [];
    const byMouse = selected !== null && letter ? `Type ${letter.toUpperCase()}, or right-click` : "Right-click a cell";
    setText(note, shell.touch ? "Long-press a cell" : byMouse);
    const legal = new Set(canPlay ? places.choicesAt(selected) : []);
    for (const [choice, key] of keys) {
      key.setAttribute(
        "aria-disabled",
        `${!legal.has(choice) || !choice.toLowerCase().startsWith(typed.toLowerCase())}`,
      );
      key.toggleAttribute("data-hinted", choice === places.picture.hintedChoice?.[1]);
    }
  });
  return pad;
}
