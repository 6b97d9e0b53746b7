// What surrounds every game: the bar under it, and the notices about errors and the kernel.

import { button, element, ICONS, icon, setText, show } from "./dom.js";
import { keyLabel } from "./keyboard.js";
import { scrubber } from "./scrubber.js";

/** @typedef {import("./shell.js").Shell} Shell */

/**
 * @param {Shell} shell
 * @param {"undo" | "hint" | "fullscreen"} action
 * @param {string} label
 */
function tool(shell, action, label) {
  const node = button("nbg-tool", label, icon(ICONS[action]), element("span", {}, label));
  node.dataset.action = action;
  shell.clickToPress(node, action);
  shell.onOption("keymap", (keymap) => {
    const [key] = keymap[action];
    node.title = key ? `${label} (${keyLabel(key)})` : label;
  });
  return node;
}

/**
 * @param {Shell} shell
 * @returns {string}
 */
function note({ frame, line, root, flatReason }) {
  if (line.state === "dead") return "No kernel";
  if (line.state === "busy") return "The kernel is busy…";
  const flat = flatReason ? `Flat picture: ${flatReason}.` : "";
  if (frame.watching) return flat;
  let hint = root.matches(":focus-within") && frame.pause !== "auto" ? "" : "Click to play";
  if (frame.autoplay) hint = "An agent is playing";
  return [hint, flat].filter(Boolean).join(" · ");
}

/**
 * Adds the bar and the notices to a shell.
 * @param {Shell} shell
 * @returns {() => void} brings them up to date
 */
export function addChrome(shell) {
  const { root, stage, signal } = shell;
  const words = element("span", { class: "nbg-note", role: "status" });
  const undo = tool(shell, "undo", "Undo");
  const hint = tool(shell, "hint", "Hint");
  const fullscreen = tool(shell, "fullscreen", "Full screen");
  show(fullscreen, Boolean(document.fullscreenEnabled));
  const bar = element("div", { class: "nbg-bar" }, words, undo, hint, fullscreen);
  const replay = shell.frame.replay && scrubber(shell);
  if (replay) bar.prepend(replay.node);

  const summary = element("strong");
  const details = element("pre");
  const dismiss = button("nbg-tool", "Dismiss", "Dismiss");
  dismiss.addEventListener("click", () => shell.input("dismiss"), { signal });
  const error = element("div", { class: "nbg-error", role: "alert", hidden: "" }, summary, dismiss, details);
  const message = "The kernel has stopped or restarted. Run the cell again to play.";
  const dead = element("div", { class: "nbg-dead", role: "alert", hidden: "" }, element("p", {}, message));
  for (const node of [bar, error]) node.dataset.keepsPause = "";
  stage.append(error);
  root.append(bar, dead);

  return () => {
    const { frame, line } = shell;
    const over = frame.status === "won" || frame.status === "lost";
    setText(words, note(shell));
    replay?.update();
    for (const node of [undo, hint]) show(node, !frame.watching);
    undo.toggleAttribute("disabled", !frame.canUndo);
    hint.toggleAttribute("disabled", over);
    show(error, frame.error !== null);
    setText(summary, frame.error?.summary ?? "");
    setText(details, frame.error?.details.trim().split("\n").slice(-6).join("\n") ?? "");
    show(dead, line.state === "dead");
  };
}
