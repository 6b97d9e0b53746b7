// A falling piece, as it will be once Python has heard the keys. It follows session/steering.py's table, and no rule.

import { HeldKeys } from "./repeat.js";

/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {{keys: string[], shapes: number[][][], poses: number[][]}} Table */
/** @typedef {{cells: number[][], ghost: number[][], keys: string[]}} Steered where `keys` have led the piece */

const LOCKS = -1;

/** @type {(table: Table, pose: number, key: string) => number} any key but the table's may do anything */
const after = ({ keys, poses }, pose, key) => (keys.includes(key) ? poses[pose][3 + keys.indexOf(key)] : LOCKS);

/** @type {(table: Table, pose: number) => number[][]} */
function cellsOf({ shapes, poses }, pose) {
  const [shape, top, left] = poses[pose];
  return shapes[shape].map(([row, column]) => [top + row, left + column]);
}

/**
 * Shows a shell's keys at once, and repeats those that are held.
 * @param {import("./shell.js").Shell} shell
 * @param {(frame: Frame, piece: Steered) => Frame} show puts the piece into a frame
 */
export function steer(shell, show) {
  /** @type {{text: string, table: Table | null}} */
  let known = { text: "null", table: null };

  /** Follows the unheard keys as far as the table goes. Past that the piece is `lost` until Python answers. */
  function walk() {
    const text = shell.model.get("_poses");
    if (text !== known.text) known = { text, table: JSON.parse(text) };
    const [{ table }, { status, steering }] = [known, shell.frame];
    if (!table || steering?.pose == null || status !== "playing") return null;
    const way = { table, pose: steering.pose, keys: /** @type {string[]} */ ([]), lost: false };
    for (const { type, action, moves } of shell.unheard) {
      if (type !== "press" || (moves < steering.since && table.keys.includes(action))) continue;
      const next = after(table, way.pose, action);
      if (next === LOCKS) return { ...way, lost: true };
      way.pose = next;
      way.keys.push(action);
    }
    return way;
  }

  shell.foresee = (frame) => {
    const way = walk();
    if (!way || way.keys.length === 0) return frame;
    const { table, pose, keys } = way;
    let rest = pose;
    for (let next = pose; next !== LOCKS; next = after(table, next, "soft_drop")) rest = next;
    return show(frame, { cells: cellsOf(table, pose), ghost: cellsOf(table, rest), keys });
  };

  // A repeat is made only of a move that the player will see. Where none is foreseen, it waits for the last one.
  const held = new HeldKeys(shell.model, (action) => {
    if (shell.connection.state !== "live" || shell.frame.status !== "playing" || !shell.frame.steering?.repeats) return;
    const way = shell.flatReason ? null : walk();
    if (way ? !way.lost && after(way.table, way.pose, action) !== way.pose : shell.unheard.length === 0) {
      shell.press(action);
    }
  });
  shell.held = held;
  let last = shell.frame;
  shell.onFrame((frame) => {
    // A held Down is for one piece, which may be the one after a hard drop that was still on its way.
    const ahead = shell.unheard.some((key) => key.action === "soft_drop" && key.moves >= (frame.steering?.since ?? 0));
    if (frame.status !== "playing" && last.status === "playing") held.clear();
    else if (frame.steering?.piece !== last.steering?.piece && !ahead) held.release("soft_drop");
    last = frame;
  });
  shell.signal.addEventListener("abort", () => held.clear());
}
