// Felt Mahjong: the HUD over the table, and the pointer's way to a tile.

import { cardAction, cardButton, showCards } from "../core/cards.js";
import { button, element, ICONS, icon, setText, show } from "../core/dom.js";
import { bump, burst } from "../core/effects.js";
import { addKeyLine, resumeNote, WAYS } from "../core/key-line.js";
import { Shell } from "../core/shell.js";
import { mountScene } from "../renderers/three.js";
import { measures } from "./pieces.js";
import { Spots } from "./spots.js";
import { playArea, Table } from "./table.js";

/** @typedef {import("../core/types.js").Frame} Frame */
/** @typedef {{collected: string, clock: string | null, hurry: boolean, message: string[]}} Hud */

const HELP = "Tap exposed tiles. Collect three identical tiles before the tray fills.";
const MARGIN = 0.085; // of the stage's height, above and below, where the table's edge shows

/** @type {(frame: Frame) => Hud} */
const hudOf = (frame) => /** @type {any} */ (frame).hud;

/**
 * A sign whose shape the style sheet draws, so that no font decides how it looks.
 * @param {string} text
 */
function sign(text) {
  return element("span", { class: "fm-sign", "data-sign": text }, text);
}

/** @param {Shell} shell */
function addPauseButton(shell) {
  const node = button("fm-pause", "Pause");
  node.dataset.keepsPause = "";
  let action = "pause";
  node.addEventListener("click", () => shell.press(action), { signal: shell.signal });
  shell.onFrame((frame) => {
    const { status, watching } = frame;
    action = frame.card === "over" ? "restart" : (cardAction(frame) ?? "pause");
    const label = action === "restart" ? "Restart" : status === "paused" ? "Continue" : "Pause";
    show(node, !watching);
    if (node.title === label) return;
    node.title = label;
    node.setAttribute("aria-label", label);
    node.replaceChildren(action === "restart" ? icon(ICONS.rotate) : sign(status === "paused" ? "▶" : "Ⅱ"));
  });
  return node;
}

/** @param {Shell} shell */
function addTop(shell) {
  const collected = element("span", { class: "fm-pill fm-collected" });
  const clock = element("span", { class: "fm-pill fm-clock", role: "timer" });
  const level = element("span", { class: "fm-pill" }, "Level 2");
  shell.onFrame((frame, effects) => {
    const hud = hudOf(frame);
    setText(collected, hud.collected);
    if (effects.some(({ matched }) => matched?.length)) bump(shell, collected, measures.flight);
    show(level, !frame.puzzle && !frame.goal);
    setText(clock, hud.clock ?? "");
    show(clock, hud.clock !== null);
    clock.toggleAttribute("data-hurry", hud.hurry);
  });
  const pills = element("div", { class: "fm-pills" }, level, collected, clock);
  return element("div", { class: "fm-top" }, addPauseButton(shell), pills);
}

/** @param {Shell} shell */
function addMessage(shell) {
  const node = cardButton(shell, element("button", { class: "fm-message", type: "button", tabindex: "-1" }));
  const curtain = element("div", { class: "fm-curtain" }, node);
  showCards(shell, { paused: curtain, over: curtain });
  // The whole card is the button, so the arcade's result goes inside it.
  const [result, note] = [curtain.querySelectorAll(".nbg-result"), resumeNote(shell)];
  let shown = "";
  shell.onFrame((frame) => {
    const lines = hudOf(frame).message;
    if (shown === `${lines}`) return;
    shown = `${lines}`;
    const parts = (/** @type {string} */ line) => line.split(/(▶)/).map((part) => (part === "▶" ? sign(part) : part));
    const [heading, text, offer] = lines.map((line, index) => element(index ? "span" : "strong", {}, ...parts(line)));
    offer?.classList.add("fm-offer");
    node.replaceChildren(...[heading, text, note, ...result, offer].filter(Boolean));
  });
  return curtain;
}

/** @param {Shell} shell */
function addTrayText(shell) {
  const node = element("div", { class: "nbg-voice fm-tray" });
  shell.onFrame(({ picture: { tray, tray_size: size, faces } }) => {
    const names = new Map(faces);
    const held = tray.map((/** @type {string} */ kind) => names.get(kind)).join(", ");
    setText(node, `Tray, ${tray.length} of ${size}: ${held || "empty"}`);
  });
  return node;
}

/**
 * Sparks from the slots of a triple, as its last tile lands.
 * @param {Shell} shell
 * @param {import("../renderers/view.js").SceneView} view
 */
function addSparks(shell, view) {
  shell.onFrame(({ picture }, effects) => {
    const triple = effects.findLast(({ matched }) => matched?.length);
    if (!triple || shell.flatReason) return;
    const place = (/** @type {number} */ slot) =>
      view.locate([(slot - (picture.tray_size - 1) / 2) * measures.trayStep, measures.thickness, measures.trayZ]);
    const reach = 0.9 * (place(1).x - place(0).x);
    for (const slot of triple.matched)
      burst(shell, shell.stage, { ...place(slot), reach, delay: measures.flight + 80 });
  });
}

/**
 * The frame with those tiles `raised` that the player has just taken. Where they go is for Python to say.
 * @param {Shell} shell
 * @param {Frame} frame
 * @returns {Frame}
 */
function withRaised({ unheard }, frame) {
  const byKey = unheard.find(({ type }) => type === "press")?.action === "pick" ? [frame.picture.cursor] : [];
  const taken = [...byKey, ...unheard.filter(({ type }) => type === "tap").map(({ tile }) => tile)];
  return { ...frame, picture: { ...frame.picture, raised: frame.status === "playing" ? taken : [] } };
}

/** @param {import("../core/types.js").Mount} mount */
export default function mahjong(mount) {
  const shell = new Shell(mount);
  Object.assign(measures, shell.model.get("_setup").measures);
  shell.foresee = (frame) => withRaised(shell, frame);
  const spots = new Spots(shell);
  const top = addTop(shell);
  const help = element("div", { class: "fm-help" }, HELP);
  show(help, !shell.frame.watching);
  shell.stage.append(spots.node, addTrayText(shell), addMessage(shell), top, help);
  addKeyLine(shell, () => [
    ["move", WAYS],
    ["pick", ["pick"]],
  ]);

  const box = { x: 0, y: 0, width: 1, height: 1 };
  shell.onLayout(() => {
    const { width, height } = shell.size;
    const y = Math.max(top.offsetTop + top.offsetHeight + 4, MARGIN * height);
    const end = Math.min(help.offsetParent ? help.offsetTop - 4 : height, (1 - MARGIN) * height);
    Object.assign(box, { x: 2, y, width: width - 4, height: end - y });
    spots.place();
  });
  /** @param {import("../renderers/view.js").SceneView} view */
  const fit = (view) => {
    const { width } = view.frame(playArea(), box);
    /** @type {Table} */ (view.set.world).fill(shell.size.width / width);
  };
  mountScene(shell, (set) => new Table(set), fit).then((view) => {
    spots.useScene(view);
    if (view) addSparks(shell, view);
  });
}
