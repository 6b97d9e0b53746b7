// The tray in the scene.

import { measures } from "./pieces.js";

/** @typedef {import("../renderers/set.js").Set3D} Set3D */
/** @typedef {import("./pieces.js").Piece} Piece */
/** @typedef {import("./pieces.js").Pose} Pose */

/** The slots, and the tiles in them. A triple keeps its slots until it has gone. */
export class Tray {
  /** @type {Piece[]} */
  #row = [];
  /** @type {Set<Piece>} those that have left the row, and are still shrinking */
  #leaving = new Set();
  #size = 0;
  /** @type {any[]} */
  #furniture = [];
  #set;

  /** @param {Set3D} set */
  constructor(set) {
    this.#set = set;
  }

  /** Every tile that is in it, or on its way in or out. */
  get pieces() {
    return [...this.#row, ...this.#leaving];
  }

  get held() {
    return this.#row.filter((piece) => !piece.matched);
  }

  /**
   * @param {number} size
   * @param {string[]} kinds
   * @param {(kind: string, pose: Pose) => Piece} make
   */
  reset(size, kinds, make) {
    for (const piece of this.pieces) piece.remove();
    this.#leaving.clear();
    if (size !== this.#size) this.#furnish(size);
    this.#row = kinds.map((kind, slot) => make(kind, this.#pose(slot)));
  }

  /**
   * @param {Piece} piece
   * @param {number[]} matched the slots of the triple that it completes
   */
  take(piece, matched) {
    // Fast picks can outrun a triple, which must then make room at once.
    if (this.#row.length >= this.#size) this.#closeUp(this.#row.filter((other) => other.matched));
    const pose = this.#pose(this.#row.push(piece) - 1);
    const triple = this.held.filter((_, slot) => matched.includes(slot));
    for (const other of triple) other.matched = true;
    piece.fly(pose, () => {
      for (const other of triple) {
        other.vanish(() => {
          this.#closeUp(triple);
          this.#leaving.delete(other);
          other.remove();
        });
      }
    });
  }

  /** @param {Piece[]} gone */
  #closeUp(gone) {
    const before = this.#row;
    for (const piece of before) if (gone.includes(piece)) this.#leaving.add(piece);
    this.#row = before.filter((piece) => !gone.includes(piece));
    this.#row.forEach((piece, slot) => {
      if (before[slot] !== piece) piece.slide(this.#pose(slot).x);
    });
  }

  /** @type {(slot: number) => Pose} */
  #pose = (slot) => {
    const x = (slot - (this.#size - 1) / 2) * measures.trayStep;
    return { x, y: 0.01, z: measures.trayZ + 0.03, home: 0, turn: 0, size: 1, thickness: 0.7 * measures.thickness };
  };

  /** @param {number} size */
  #furnish(size) {
    const { root, rim, slot } = this.#set.parts;
    this.#size = size;
    for (const mesh of this.#furniture) root.remove(mesh);
    this.#furniture[0]?.geometry.dispose();
    this.#furniture = [rim.clone(), ...Array.from({ length: size }, () => slot.clone())];
    this.#furniture[0].geometry = rim.geometry.clone();
    const { position } = this.#furniture[0].geometry.attributes;
    for (let i = 0; i < position.count; i++) {
      position.setX(i, position.getX(i) + Math.sign(position.getX(i)) * this.#pose(size - 1).x);
    }
    this.#furniture.forEach((mesh, index) => {
      mesh.position.set(index ? this.#pose(index - 1).x : 0, 0, measures.trayZ);
      root.add(mesh);
    });
  }
}
