// The tiles on the table and in the tray. Picks are played out one by one; any other change is simply shown.

import { measures, Piece, put } from "./pieces.js";
import { Tray } from "./tray.js";

/** @typedef {import("../renderers/set.js").Set3D} Set3D */
/** @typedef {import("../renderers/set.js").Point} Point */
/** @typedef {import("./pieces.js").Pose} Pose */
/**
 * @typedef {object} Tile
 * @property {number} id
 * @property {string | null} kind
 * @property {number} stack
 * @property {number} layer
 * @property {boolean} free
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} turn
 */

const PLAY_HALF = 4.95;
const MOST_GROWTH = 4.5;
const MOST_SPREAD = 0.38;
const TABLE_AND_SURROUND = 6.45; // from the middle

/** @returns {Point[]} the corners of all that a view must show */
export const playArea = () => [
  [-PLAY_HALF, 1, -4.3],
  [PLAY_HALF, 0, measures.trayZ + 1],
];

/** The world of three.js's adapter, for Felt Mahjong. */
export class Table {
  /** By what share the stacks move outwards in the view that is being drawn. */
  spread = 0;
  #growth = 0;
  /** @type {import("../core/types.js").Mark[]} */
  #given = [];
  #felt;
  /** @type {Map<number, {piece: Piece, body: any}>} by id; a body stands still where its tile rests */
  #tiles = new Map();
  /** @type {Map<string | null, any>} */
  #faces = new Map();
  /** @type {any[]} */
  #marks = [];
  /** @type {{at: Point, text: string}[]} */
  #labels = [];
  /** @type {any} */
  #picture = null;
  /** @type {number | undefined} */
  #hovered;
  #set;
  #tray;
  #pointers;

  /** @param {Set3D} set */
  constructor(set) {
    this.#set = set;
    this.#tray = new Tray(set);
    this.#felt = set.parts.table.clone();
    this.#felt.geometry = this.#felt.geometry.clone();
    set.parts.root.add(this.#felt);
    this.#pointers = [this.#outline(), this.#outline()];
  }

  /**
   * Fills a wide view: the table grows, still a square, sideways and away from the player, and the stacks move apart.
   * @param {number} breadth the view's width, in widths of the play area
   */
  fill(breadth) {
    const growth = Math.max(0, Math.min(breadth * PLAY_HALF - TABLE_AND_SURROUND, MOST_GROWTH));
    if (growth === this.#growth) return;
    this.#growth = growth;
    this.spread = Math.min(growth / PLAY_HALF, MOST_SPREAD);
    const plain = this.#set.parts.table.geometry.attributes;
    const { position, uv } = this.#felt.geometry.attributes;
    const weave = plain.uv.getX(0) / plain.position.getX(0);
    for (let i = 0; i < position.count; i++) {
      const [x, z] = [plain.position.getX(i), plain.position.getZ(i)];
      position.setX(i, x + Math.sign(x) * growth).setZ(i, z < 0 ? z - 2 * growth : z);
      uv.setXY(i, position.getX(i) * weave, position.getZ(i) * weave);
    }
    position.needsUpdate = uv.needsUpdate = true;
    for (const piece of this.#tray.pieces) piece.draw();
    for (const { piece } of this.#tiles.values()) piece.draw();
    for (const { piece, body } of this.#tiles.values()) this.#rest(body, piece.pose);
    this.#showMarks();
    this.#showPointers();
  }

  /**
   * The far left and the near right corner of a tile's top.
   * @param {number} id
   * @returns {Point[] | undefined}
   */
  corners(id) {
    const pose = this.#tiles.get(id)?.piece.pose;
    return pose && [-0.5, 0.5].map((side) => this.#on(pose, side, 1, side));
  }

  /**
   * The mesh that the pointer must meet to take this tile.
   * @param {number} id
   */
  body(id) {
    return this.#tiles.get(id)?.body;
  }

  /** @param {number | undefined} id */
  hover(id) {
    this.#hovered = id;
    this.#showPointers();
    this.#set.redraw();
  }

  labels() {
    return this.#labels;
  }

  /** @type {import("../renderers/set.js").World["show"]} */
  show({ picture, marks, moves, watching }, effects, reducedMotion) {
    const before = this.#picture;
    const jumped = picture.jumps !== before?.jumps;
    this.#picture = picture;
    if (!jumped && !reducedMotion) for (const effect of effects) if (effect.kind === "picked") this.#pick(effect);
    const held = this.#tray.held.map((piece) => piece.kind);
    if (jumped || picture.tray_size !== before.tray_size || `${held}` !== `${picture.tray}`) {
      this.#tray.reset(picture.tray_size, picture.tray, (kind, pose) => this.#piece(kind, pose));
    }
    this.#showTiles(jumped, reducedMotion);
    if (jumped && before && moves === 0 && !reducedMotion && !watching) {
      for (const [id, { piece }] of this.#tiles) piece.dropIn(id / this.#tiles.size);
    }
    for (const { id, free } of /** @type {Tile[]} */ (picture.tiles)) {
      this.#tiles.get(id)?.piece.raise(free && picture.raised.includes(id), reducedMotion);
    }
    for (const { kind, tile } of effects) if (kind === "pulse") this.#tiles.get(tile)?.piece.pulse();
    this.#given = marks;
    this.#showMarks();
    this.#showPointers();
  }

  /** @param {Record<string, any>} effect */
  #pick({ tile, face, matched }) {
    const piece = this.#tiles.get(tile)?.piece;
    if (!piece) return;
    this.#tiles.delete(tile);
    piece.showFace(face, this.#face(face));
    this.#tray.take(piece, matched);
  }

  /**
   * @param {boolean} anew
   * @param {boolean} reducedMotion
   */
  #showTiles(anew, reducedMotion) {
    /** @type {{tiles: Tile[], scale: number, thickness: number}} */
    const { tiles, scale, thickness } = this.#picture;
    const staying = new Set(anew ? [] : tiles.map(({ id }) => id));
    for (const [id, { piece }] of this.#tiles) {
      if (staying.has(id)) continue;
      piece.remove();
      this.#tiles.delete(id);
    }
    let home = 0;
    for (const { id, kind, layer, free, x, y, z, turn } of tiles) {
      if (layer === 0) home = x;
      const piece = this.#tiles.get(id)?.piece;
      if (!piece) {
        const pose = { x, y, z, home, turn, size: scale, thickness };
        const body = this.#set.parts.tile.clone();
        this.#rest(body, pose);
        this.#tiles.set(id, { piece: this.#piece(kind, pose, !free), body });
      } else if (piece.kind !== kind || piece.covered === free) {
        piece.showFace(kind, this.#face(kind), !free);
        if (!reducedMotion) piece.unveil();
      }
    }
  }

  /**
   * @param {string | null} kind
   * @param {Pose} pose
   * @param {boolean} [covered]
   */
  #piece(kind, pose, covered) {
    const piece = new Piece(this.#set, pose, this);
    piece.showFace(kind, this.#face(kind), covered);
    return piece;
  }

  /**
   * @param {any} body
   * @param {Pose} pose
   */
  #rest(body, pose) {
    put(body, pose, this.spread);
    body.updateMatrixWorld();
  }

  /**
   * A point of a resting tile, in shares of its width, thickness and length from the middle of its underside.
   * @type {(pose: Pose, across: number, up: number, along: number) => Point}
   */
  #on = ({ x, y, z, home, size, thickness }, across, up, along) => [
    x + this.spread * home + across * size,
    y + up * thickness,
    z + along * size * measures.length,
  ];

  /**
   * The template's geometry, moved on the atlas to a kind's face, or to the blank one after them.
   * @param {string | null} kind
   */
  #face(kind) {
    if (!this.#faces.has(kind)) {
      const kinds = [...new Map(this.#picture.faces).keys(), null];
      const index = kinds.indexOf(kind);
      const geometry = this.#set.parts.tile.geometry.clone();
      const { uv } = geometry.attributes;
      for (let i = 0; i < uv.count; i++) uv.setXY(i, uv.getX(i) + (index % 4) / 4, uv.getY(i) - (index >> 2) / 4);
      this.#faces.set(kind, geometry);
    }
    return this.#faces.get(kind);
  }

  /** A glowing line for round a tile. */
  #outline() {
    const { outline, halo, root } = this.#set.parts;
    const line = outline.clone().add(halo.clone());
    root.add(line);
    return line;
  }

  #showPointers() {
    [this.#hovered, this.#picture?.cursor].forEach((id, index) => {
      const pose = this.#tiles.get(id)?.piece.pose;
      this.#pointers[index].visible = pose !== undefined;
      if (pose) put(this.#pointers[index], pose, this.spread);
    });
  }

  /** An outline and a film over the whole tile, in materials of their own. */
  #newMark() {
    const mark = this.#outline();
    const film = this.#set.parts.outline.clone();
    film.geometry = this.#set.parts.tile.geometry;
    film.scale.set(1.02, 1.02, 1.02);
    mark.add(film).traverse((/** @type {any} */ mesh) => {
      mesh.material = mesh.material.clone();
      mesh.renderOrder = -1; // under the pointer's outline
    });
    return mark;
  }

  #showMarks() {
    for (const mark of this.#marks) mark.visible = false;
    this.#labels = [];
    this.#given.forEach(({ place, color, label }, index) => {
      const piece = this.#tiles.get(place)?.piece;
      if (!piece) return;
      this.#marks[index] ??= this.#newMark();
      const mark = Object.assign(this.#marks[index], { visible: true });
      const [halo, film] = mark.children;
      const free = piece.kind !== null;
      mark.traverse((/** @type {any} */ mesh) => mesh.material.color.set(color));
      film.material.opacity = free ? 0.3 : 0.75;
      halo.visible = mark.material.visible = free;
      put(mark, piece.pose, this.spread);
      // A label keeps off the symbol, and a covered tile has only its near side to bear one.
      if (label) this.#labels.push({ at: this.#on(piece.pose, 0, free ? 1 : 0.5, free ? -0.5 : 0.5), text: label });
    });
  }
}
