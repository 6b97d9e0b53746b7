// Typing a choice into the selected cell. It is played as soon as no other choice of the game begins with those keys.

import { actionOf, keyLabel } from "../core/keyboard.js";
import { boardsIn } from "../core/lane.js";

const LETTER = /\p{L}/u;

/**
 * The choices that begin with a text. Case counts only where it tells two apart.
 * @param {string[]} pad
 * @param {string} text
 */
function beginningWith(pad, text) {
  const exact = pad.filter((choice) => choice.startsWith(text));
  return exact.length > 0 ? exact : pad.filter((choice) => choice.toLowerCase().startsWith(text.toLowerCase()));
}

/**
 * Whether a key is for typing, though no choice begins with it. A wrong letter must not restart a crossword, but a lone
 * word such as "flag" leaves the other letters their actions.
 * @param {string[]} pad
 * @param {string} key
 */
function isSlip(pad, key) {
  if (/\d/.test(key)) return pad.some((choice) => /^\d/.test(choice));
  const words = pad.filter((choice) => LETTER.test(choice));
  return LETTER.test(key) && (words.length > 1 || words[0]?.length === 1);
}

/** @type {(pad: string[], key: string) => boolean} such a key does nothing else, even with no cell selected */
const beginsChoice = (pad, key) => [...key].length === 1 && beginningWith(pad, key).length > 0;

/**
 * A tool whose key types a choice does not name that key, and Tab reaches it.
 * @param {import("./hand.js").Hand} hand
 */
function relabelTools({ shell }) {
  const update = () => {
    const { pad } = shell.frame.picture;
    if (pad.length === 0) return;
    for (const node of shell.root.querySelectorAll(".nbg-tool[data-action], .og-restart")) {
      const tool = /** @type {HTMLElement} */ (node);
      /** @type {string[]} */
      const keys = shell.model.get("keymap")[tool.dataset.action ?? "restart"] ?? [];
      const key = keys.find((each) => !beginsChoice(pad, each));
      tool.title = `${tool.ariaLabel}${key ? ` (${keyLabel(key)})` : ""}`;
      tool.tabIndex = key ? -1 : 0;
    }
  };
  shell.onOption("keymap", update);
  shell.onFrame(update);
}

/** @param {import("./hand.js").Hand} hand */
export function listenToTyping(hand) {
  const { shell } = hand;
  if (shell.frame.watching) return;
  relabelTools(hand);
  /** The keys of the choice that was played last. Typing the rest of it plays nothing more. */
  let played = "";

  /** @param {string} choice "" erases */
  function play(choice) {
    hand.typed = "";
    if (hand.selected !== null) hand.tap(hand.selected, { typed: choice });
  }

  // Among 1 to 16, a 1 waits for a second digit. Enter or an arrow says that none is coming.
  hand.leaving = () => {
    const { typed } = hand;
    const whole = beginningWith(hand.places.picture.pad, typed).find(({ length }) => length === typed.length);
    played = "";
    if (typed) play(whole ?? typed);
  };

  /**
   * Returns whether the key was for typing.
   * @param {string} key one character
   */
  function type(key) {
    const { pad } = hand.places.picture;
    const begun = hand.typed || played;
    const goesOn = begun !== "" && beginningWith(pad, begun + key).length > 0;
    const text = goesOn ? begun + key : key;
    const choices = beginningWith(pad, text);
    if (choices.length === 0 && !isSlip(pad, key)) return false;
    if (choices.length > 1) {
      [hand.typed, played] = [text, ""];
      shell.say(text);
      hand.changed();
      return true;
    }
    if (!(goesOn && played)) play(choices[0] ?? key); // the page may not yet have heard of that choice
    played = text;
    return true;
  }

  /**
   * Returns whether the key was used.
   * @param {KeyboardEvent} event
   * @param {Element} owner the game, or its race
   */
  function take(event, owner) {
    const { key, code, repeat } = event;
    if (key === "Escape" && (hand.selected ?? hand.held) !== null) {
      hand.drop();
      shell.say("Nothing is selected.");
      return true;
    }
    const { pad } = hand.places.picture;
    const isShared = boardsIn(owner).filter(({ frame }) => !frame.watching).length > 1;
    if (hand.selected === null) {
      if (isShared || !beginsChoice(pad, key)) return false;
      if (!repeat) hand.showCursor();
      return true;
    }
    // People who share a keyboard each have their own digit keys, which press the pad's keys in order.
    if (isShared) {
      const choice = pad[Number(actionOf(event, shell.model.get("keymap"))?.replace("button_", "")) - 1];
      if (choice !== undefined && !repeat) play(choice);
      return choice !== undefined;
    }
    if (key === "Backspace" || key === "Delete") {
      if (!hand.typed && !repeat) play("");
      [hand.typed, played] = ["", ""];
      hand.changed();
      return true;
    }
    if ([...key].length > 1) return false;
    if (repeat) return beginningWith(pad, key).length > 0;
    // A French keyboard writes its digits only with Shift.
    const isDigit = /^Digit\d$/.test(code) && beginningWith(pad, key).length === 0 && isSlip(pad, code.slice(-1));
    return type(isDigit ? code.slice(-1) : key);
  }

  // This comes before the keys of the game and of its race, which would take P for Pause and Escape as the way out.
  const keyDown = (/** @type {KeyboardEvent} */ event) => {
    const [target] = event.composedPath();
    const owner = shell.root.closest("[role=application]");
    if (!owner || !(target instanceof Element) || target.closest("[role=application]") !== owner) return;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input") || !take(event, owner)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("keydown", keyDown, { capture: true, signal: shell.signal });
}
