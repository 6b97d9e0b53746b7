// Tetris: the HUD round a well that is seen straight on.

import { element, setText } from "../core/dom.js";
import { addPad, keysOf } from "../core/pad.js";
import { Shell } from "../core/shell.js";
import { steer } from "../core/steering.js";
import { mountScene } from "../renderers/three.js";
import { addEffects } from "./effects.js";
import { keyHelp } from "./help.js";
import { Hud } from "./hud.js";
import { addMeter } from "./meter.js";
import { comingPanel, heldPanel } from "./pieces.js";
import { signs } from "./signs.js";
import { makeWell, wellCorners, withPiece } from "./well.js";

const WORDS = { paused: "PAUSED", restart: "RESTART", next: "NEXT PUZZLE" };
/** @type {Record<string, string>} */
const HEADINGS = { goal_reached: "GOAL REACHED", out_of_moves: "OUT OF PIECES" };

/**
 * @param {Shell} shell
 * @returns {[string, string][]}
 */
function helpEntries(shell) {
  const keys = (/** @type {string[]} */ ...actions) => keysOf(shell, "/", ...actions).toUpperCase();
  return [
    [keys("left", "right").replace("←/→", "←→"), "Move"],
    [keys("soft_drop"), "Soft drop"],
    [keys("rotate"), "Rotate"],
    [keys("hard_drop"), "Hard drop"],
    [keys("hold"), "Hold"],
    [keys("pause"), "Pause"],
  ];
}

/** @param {Shell} shell */
function figuresPanel(shell) {
  const panel = element("div", { class: "wl-panel tt-figures" }, element("div", { class: "tt-title" }, "TETRIS"));
  for (const name of ["score", "level", "lines"]) {
    const value = element("b");
    panel.append(element("div", { class: "tt-figure" }, element("span", {}, name.toUpperCase()), " ", value));
    shell.onFrame(({ picture }) => setText(value, `${picture[name]}`));
  }
  return panel;
}

/** @param {import("../core/types.js").Mount} mount */
export default function tetris(mount) {
  const shell = new Shell(mount);
  const help = keyHelp(shell, "tt-help", "  |  ", () => helpEntries(shell));
  const hud = new Hud(shell, help);
  hud.left.append(figuresPanel(shell), heldPanel(shell));
  hud.right.append(comingPanel(shell, shell.frame.picture.held !== null));
  hud.node.append(help);
  addMeter(hud);
  addEffects(hud);
  shell.stage.append(
    signs(shell, WORDS, ({ picture }) => [
      HEADINGS[picture.end_reason] ?? "GAME OVER",
      `Final Score: ${picture.score}`,
    ]),
  );
  addPad(shell);
  steer(shell, withPiece);
  const corners = wellCorners(shell.frame.picture, { side: 0.26, below: 0.26, above: 0.1, back: 0, front: 0 });
  mountScene(shell, makeWell, (view) => hud.fit(view, corners, 0));
}
