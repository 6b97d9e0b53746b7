// Where the well stands on its stage, and the columns of panels that stand next to it.

import { element } from "../core/dom.js";
import { breakLines } from "./help.js";
import { pointAt, wellSize } from "./well.js";

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {import("../renderers/set.js").Point} Point */
/** @typedef {import("../renderers/view.js").SceneView} SceneView */

const EDGE = 4; // pixels that stay free round the stage
const METER = 12; // pixels that a race keeps free for the meter
const PROMPT = 130; // pixels of width in which the prompt fits beside the panels
const AMPLE = 26; // pixels of height to a row, past which a larger well is not worth another layout

/** From the most liked: panels on both sides of the well, a strip above it, and one slim column. */
const LAYOUTS = ["sides", "above", "column"];

export class Hud {
  left = element("div", { class: "wl-column wl-left" });
  right = element("div", { class: "wl-column wl-right" });
  node = element("div", { class: "wl-hud" }, this.left, this.right);
  /**
   * Where a corner of the grid is on the stage, once the well has been drawn. It takes fractions too.
   * @type {((row: number, column: number) => {x: number, y: number}) | null}
   */
  locate = null;
  /** @type {(() => void)[]} */
  #listeners = [];
  #placed = "";
  /** What the layout was chosen for. */
  #chosenFor = "";

  /**
   * @param {Shell} shell
   * @param {HTMLElement} help the key help, which takes height from the well while it is a strip under it
   */
  constructor(shell, help) {
    this.shell = shell;
    this.help = help;
    shell.stage.append(this.node);
    shell.flat.addEventListener("load", () => this.#followFlat(), { signal: shell.signal });
    shell.onLayout(() => {
      if (!this.locate) shell.stage.dataset.layout = shell.size.width < shell.size.height ? "column" : "sides";
      this.#followFlat();
    });
    shell.onOption("keymap", () => this.#followFlat());
  }

  /** @param {() => void} listener called whenever the well has moved on the stage */
  onMove(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Gives the well all the room that the panels leave, and moves them up to it.
   * @param {SceneView} view
   * @param {Point[]} corners of all that must be seen
   * @param {number} front the z of the well's front
   */
  fit(view, corners, front) {
    const { shell, help } = this;
    const size = wellSize(shell.frame.picture);
    const needs = JSON.stringify([shell.size, shell.touch, Boolean(shell.frame.race), help.textContent]);
    if (needs !== this.#chosenFor) {
      this.#chosenFor = needs;
      const heights = LAYOUTS.map((layout) => {
        this.#arrange(layout);
        const { well, fits } = this.#frame(view, corners);
        return fits ? Math.min(well.height, AMPLE * size.rows) : 0;
      });
      this.#arrange(LAYOUTS[heights.findIndex((height) => height >= 0.93 * Math.max(...heights))]);
    }
    const { places, spare } = this.#frame(view, corners);
    shell.stage.toggleAttribute("data-roomy", spare >= PROMPT);
    this.#place((row, column) => view.project(pointAt(size, [row, column], front)), places);
  }

  /** @param {string} layout */
  #arrange(layout) {
    this.shell.stage.dataset.layout = layout;
    breakLines(this.help);
  }

  /**
   * Aims the camera for the present layout.
   * @param {SceneView} view
   * @param {Point[]} corners
   */
  #frame(view, corners) {
    const { shell, help, left, right } = this;
    const { width, height } = shell.size;
    const { layout } = shell.stage.dataset;
    const gap = layout === "sides" ? Math.min(18, width / 50) : 5;
    const side = Math.max(EDGE, 0.7 * gap);
    const tall = Math.max(...[left, right].map((node) => node.offsetTop - left.offsetTop + node.offsetHeight));
    const before = (layout === "above" ? 0 : left.offsetWidth + gap) + (shell.frame.race ? METER : 0);
    const after = layout === "sides" && right.offsetWidth > 0 ? right.offsetWidth + gap : 0;
    const above = layout === "above" ? tall + gap : 0;
    const isStrip = help.offsetHeight > 0 && getComputedStyle(help).position === "absolute";
    const bottom = isStrip ? help.offsetTop - 2 : height - EDGE;
    const [x, y] = [side + before, EDGE + above];
    const box = { x, y, width: width - x - after - side, height: bottom - y };
    const well = view.frame(corners, box, layout === "column" ? undefined : width / 2);
    const end = well.x + well.width;
    const top = Math.max(side, Math.min(well.y - above, bottom - tall));
    const places = { left: well.x - before, right: end + gap, top };
    return { well, places, spare: above ? 0 : width - end - after, fits: side + tall <= bottom };
  }

  /** The flat picture has panels of its own. Python says where in it the well is. */
  #followFlat() {
    const { flat, flatReason, model } = this.shell;
    if (!flatReason || flat.hidden) return;
    this.#chosenFor = "";
    this.#arrange("sides");
    const { size, x, y, cell } = model.get("_setup").flat;
    const height = flat.clientHeight - Number.parseFloat(getComputedStyle(flat).paddingBottom);
    const scale = Math.min(flat.clientWidth / size[0], height / size[1]);
    const [left, top] = [(flat.clientWidth - size[0] * scale) / 2, (height - size[1] * scale) / 2];
    this.shell.stage.toggleAttribute("data-roomy", left >= PROMPT);
    const locate = (/** @type {number} */ row, /** @type {number} */ column) => ({
      x: left + (x + column * cell) * scale,
      y: top + (y + row * cell) * scale,
    });
    this.#place(locate, {});
  }

  /**
   * @param {NonNullable<Hud["locate"]>} locate
   * @param {Record<string, number>} places pixels, which well.css reads as `--wl-left` and so on
   */
  #place(locate, places) {
    const { rows, columns } = wellSize(this.shell.frame.picture);
    const [centre, underPiece] = [locate(rows / 2, columns / 2).x, locate(2.6, columns / 2).y];
    const all = Object.entries({ ...places, centre, under: underPiece });
    this.locate = locate;
    const now = JSON.stringify([all, locate(0, 0), locate(rows, 0)]);
    if (now === this.#placed) return;
    this.#placed = now;
    for (const [name, pixels] of all) this.shell.stage.style.setProperty(`--wl-${name}`, `${Math.round(pixels)}px`);
    for (const listener of this.#listeners) listener();
  }
}
