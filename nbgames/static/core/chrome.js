// What surrounds every game: the bar under it, the prompt on its picture, and the notices about errors and the kernel.

import { reviewPanel } from "../review/panel.js";
import { isOver } from "./cards.js";
import { childControls } from "./child.js";
import { commentary } from "./commentary.js";
import { button, element, ICONS, icon, setText, show } from "./dom.js";
import { downloader } from "./download.js";
import { faultBox } from "./fault.js";
import { goalPanel } from "./goal.js";
import { keyLabel } from "./keyboard.js";
import { scrubber } from "./scrubber.js";

/** @typedef {import("./shell.js").Shell} Shell */

const SPEAKER = "M4 9.5v5h3.5L12 18V6L7.5 9.5z";
const [WAVES, CROSS] = ["M15.5 9.5a4 4 0 0 1 0 5M18.5 7a8 8 0 0 1 0 10", "M16 9.5l5 5M21 9.5l-5 5"];

/**
 * @param {Shell} shell
 * @param {string} action
 * @param {string} label
 */
function tool(shell, action, label, drawing = ICONS[/** @type {keyof typeof ICONS} */ (action)]) {
  const node = button("nbg-tool", label, icon(drawing), element("span", {}, label));
  node.dataset.action = action;
  shell.clickToPress(node, action);
  shell.onOption("keymap", (keymap) => {
    const [key] = keymap[action] ?? [];
    node.title = key ? `${label} (${keyLabel(key)})` : label;
  });
  return node;
}

/**
 * It is there only in a game that has sounds.
 * @param {Shell} shell
 */
function soundSwitch(shell) {
  const node = tool(shell, "sound", "Sound", SPEAKER);
  shell.onOption("sound", (isOn) => {
    show(node, isOn !== undefined && !shell.frame.watching);
    node.setAttribute("role", "switch");
    node.ariaChecked = `${Boolean(isOn)}`;
    node.querySelector("path")?.setAttribute("d", `${SPEAKER}${isOn ? WAVES : CROSS}`);
  });
  return node;
}

/**
 * @param {Shell} shell
 * @param {string} news what a button in the bar has to say
 * @returns {string}
 */
function note({ frame, connection, flatReason }, news) {
  if (connection.state === "dead") return "No kernel";
  if (connection.state === "busy") return "The kernel is busy…";
  if (news) return news;
  const isThinking = frame.thinking && !frame.table; // a game for several says that beside its board
  const notes = [
    frame.lingering && "The stopped agent is still running",
    frame.message,
    isThinking ? "The agent is thinking…" : frame.autoplay && frame.status === "playing" && "An agent is playing",
    frame.restarted && (frame.assists ? "Undo brings the last game back" : "Download still gives the last game"),
    !frame.assists && frame.givenAway && frame.card !== "over" && "Since the download, moves count as helped",
    !frame.assists && frame.card === "over" && "Download to hand in",
    flatReason && `Flat picture: ${flatReason}.`,
  ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * What it takes to play: some words, and the action of a click on them. A click anywhere gives the game the keys, and
 * ends a pause that nobody asked for. A game whose own card has that action hides the prompt in its style sheet.
 * @param {Shell} shell
 * @returns {[string, string?]}
 */
function nextStep({ frame, connection, root, touch }) {
  const focused = root.matches(":focus-within") && document.hasFocus();
  if (frame.watching || connection.state === "dead") return [""];
  if (frame.card === "over") return frame.next ? ["Next puzzle", "next_puzzle"] : ["Restart", "restart"];
  if (frame.pause === "auto" && focused && !touch) return ["Press a game key", "resume"];
  if (frame.pause === "asked" || (frame.pause && focused)) return ["Resume", "resume"];
  const playsItself = frame.autoplay || frame.table?.seats.every(({ isAgent }) => isAgent);
  return [focused || (playsItself && !frame.pause) ? "" : `${touch ? "Tap" : "Click"} to play`];
}

/** @param {Shell} shell */
function prompt(shell) {
  const node = button("nbg-prompt", "");
  node.addEventListener("click", () => node.dataset.action && shell.press(node.dataset.action), {
    signal: shell.signal,
  });
  const update = () => {
    const [words, action] = nextStep(shell);
    if (node.textContent === words && node.hidden === !words) return;
    setText(node, words);
    show(node, words !== "");
    node.setAttribute("aria-label", words);
    node.toggleAttribute("data-default", action !== undefined);
    if (action) node.dataset.action = action;
    else delete node.dataset.action;
  };
  return { node, update };
}

/**
 * Tab stops at it, since it has no key of its own.
 * @param {Shell} shell
 */
function stopButton({ connection, signal }) {
  const attributes = { class: "nbg-tool nbg-stop", type: "button", "aria-label": "Stop the agent" };
  const node = element("button", attributes, icon(ICONS.stop), element("span", {}, "Stop"));
  node.title = "Stop the agent";
  node.addEventListener("click", () => connection.send("stop"), { signal });
  return node;
}

/**
 * The arrows go through a replay also from its other buttons, and after a click on its picture.
 * @param {Shell} shell
 * @param {HTMLElement} bar
 * @param {ReturnType<typeof scrubber>} replay
 */
function addScrubber({ root, stage, signal }, bar, { node, slider, keyDown }) {
  bar.prepend(node);
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (!event.defaultPrevented && event.target instanceof HTMLButtonElement) keyDown(event);
  };
  const clicked = () => root.contains(document.activeElement) || slider.focus({ preventScroll: true });
  root.addEventListener("keydown", pressed, { signal });
  stage.addEventListener("click", clicked, { signal });
}

/**
 * Adds the bar, the prompt and the notices to a shell.
 * @param {Shell} shell
 * @returns {() => void} brings them up to date
 */
export function addChrome(shell) {
  const { root, stage } = shell;
  const words = element("span", { class: "nbg-note", role: "status" });
  const pause = tool(shell, "pause", "Pause");
  const undo = tool(shell, "undo", "Undo");
  const hint = tool(shell, "hint", "Hint");
  const fullscreen = tool(shell, "fullscreen", "Full screen");
  show(fullscreen, Boolean(document.fullscreenEnabled));
  const [stop, panel] = [stopButton(shell), commentary(shell, () => replay?.pause())];
  const download = downloader(shell, () => update());
  const child = childControls(shell, () => update());
  const own = [pause, undo, hint, soundSwitch(shell), fullscreen];
  const tools = [stop, ...child.tools, panel.opener, download.name, download.node, ...own];
  const bar = element("div", { class: "nbg-bar", "data-keeps-pause": "" }, words, ...tools);
  const replay = shell.frame.replay && scrubber(shell);
  if (replay) addScrubber(shell, bar, replay);
  bar.prepend(child.back);
  const review = replay && shell.frame.replay?.verdict && reviewPanel(shell, (move) => replay.go({ move }), panel.node);

  const [invitation, fault] = [prompt(shell), faultBox(shell)];
  const purpose = replay ? `go through this ${review ? "review" : "replay"}` : "play";
  const message = `The kernel has stopped or restarted. Run the cell again to ${shell.frame.child.back ? "go on" : purpose}.`;
  const dead = element("div", { class: "nbg-dead", role: "alert", hidden: "" }, element("p", {}, message));
  const advice = element("p", { class: "nbg-advice", "aria-hidden": "true" });
  stage.append(advice, invitation.node, fault.node);
  root.prepend(goalPanel(shell));
  root.append(...(review ? [bar, review.node] : [panel.node, bar]), download.warning, dead);

  function update() {
    const { frame, connection } = shell;
    const over = isOver(frame);
    setText(words, note(shell, download.note() || child.note()));
    setText(advice, frame.advice);
    for (const part of [replay, review, child, invitation, fault, download]) part?.update();
    show(pause, !frame.watching);
    for (const node of [undo, hint]) show(node, !frame.watching && frame.assists);
    if (!frame.autoplay && stop === document.activeElement) root.focus({ preventScroll: true });
    show(stop, frame.autoplay);
    pause.toggleAttribute("disabled", over);
    hint.toggleAttribute("disabled", over || Boolean(frame.table?.isAgentsTurn));
    undo.toggleAttribute("disabled", !frame.canUndo);
    if (pause.ariaPressed !== `${frame.pause !== null}`) pause.ariaPressed = `${frame.pause !== null}`;
    show(dead, connection.state === "dead");
  }
  return update;
}
