// The blocks of BlockDrop 3D and Tetris: clones of Python's templates, placed for each frame.

/** @typedef {import("../renderers/set.js").Set3D} Set3D */
/** @typedef {import("../renderers/set.js").Point} Point */
/** @typedef {import("../core/types.js").Frame} Frame */
/** @typedef {[number, number]} Cell */
/** @typedef {{rows: number, columns: number}} Size */

const [FLASH, RISE] = [280, 170]; // milliseconds
const FRONT = 0.52;

/** @type {(picture: {rows: string[]}) => Size} */
export const wellSize = ({ rows }) => ({ rows: rows.length, columns: rows[0].length });

/**
 * A cell's top left corner in the scene: the well is centred on x = 0 and stands on y = 0.
 * @param {Size} size
 * @param {Cell} cell
 * @param {number} z
 * @returns {Point}
 */
export function pointAt({ rows, columns }, [row, column], z) {
  return [column - columns / 2, rows - row, z];
}

/** Clones of one template, used again from frame to frame. */
class Clones {
  /** @type {any[]} */
  all = [];
  #used = 0;

  /**
   * @param {any} template
   * @param {any} parent
   */
  constructor(template, parent) {
    this.template = template;
    this.parent = parent;
  }

  hide() {
    for (const mesh of this.all) mesh.visible = false;
    this.#used = 0;
  }

  /**
   * @param {Point} at
   * @param {any} material
   */
  place(at, material) {
    if (this.#used === this.all.length) {
      this.all.push(this.template.clone());
      this.parent.add(this.all[this.#used]);
    }
    const mesh = this.all[this.#used++];
    mesh.position.set(...at);
    mesh.scale.set(1, 1, 1);
    return Object.assign(mesh, { material, visible: true });
  }
}

/**
 * How many of the `cleared` rows lay under the row that is now `row`.
 * @param {number} row
 * @param {number[]} cleared from the top
 */
function fallOf(row, cleared) {
  return cleared.reduceRight((fall, gone) => (gone >= row - fall ? fall + 1 : fall), 0);
}

/**
 * @param {Set3D} set
 * @returns {import("../renderers/set.js").World}
 */
export function makeWell(set) {
  const { parts } = set;
  const [blocks, glows, plates] = [0, 1, 2].map(() => new Clones(parts.block, parts.root));
  const outlines = new Clones(parts.outline, parts.root);
  /** @type {any[][]} for each mark, the materials of its tint and of its outline */
  const tints = [];
  /** @type {{mesh: any, row: number}[]} */
  let settled = [];
  /** @type {{at: Point, text: string}[]} */
  let labels = [];
  /** @type {{rows: string, stop: () => void} | null} */
  let moving = null;
  /** @type {Size} */
  let size = { rows: 0, columns: 0 };

  /** @type {(cell: Cell, z?: number) => Point} */
  const centre = ([row, column], z = 0) => pointAt(size, [row + 0.5, column + 0.5], z);

  /** @type {(clones: Clones, at: Point, material: any) => any} */
  const unlit = (clones, at, material) =>
    Object.assign(clones.place(at, material), { castShadow: false, receiveShadow: false });

  /** @type {(cell: Cell, kind: string, lettered: boolean) => any} */
  function block(cell, kind, lettered) {
    if (lettered && kind !== "#") labels.push({ at: centre(cell, FRONT), text: kind });
    return Object.assign(blocks.place(centre(cell), parts[kind]), { castShadow: true, receiveShadow: true });
  }

  /**
   * The rows that went flare white and shrink, and then those above them drop into place.
   * @param {number[]} rows
   */
  function flare(rows) {
    const cells = rows.flatMap((row) => Array.from({ length: size.columns }, (_, column) => [row, column]));
    const meshes = cells.map(([row, column]) => unlit(glows, centre([row, column], 0.05), parts.flash));
    return set.tween(FLASH, (share) => {
      const late = Math.max(0, (share - 0.35) / 0.65);
      parts.flash.opacity = 1 - late;
      if (share === 1) glows.hide();
      for (const mesh of meshes) mesh.scale.set(1.08, Math.max(0.01, 1.08 * (1 - late)), 1);
      for (const { mesh, row } of settled) mesh.position.y = centre([row, 0])[1] + fallOf(row, rows) * (1 - late ** 2);
    });
  }

  /**
   * Rows of garbage grow out of the floor, and lift the rest.
   * @param {number} count
   */
  function rise(count) {
    return set.tween(RISE, (share) => {
      for (const { mesh, row } of settled) {
        const top = size.rows - row - count * (1 - share) ** 2;
        mesh.scale.y = Math.max(0.01, Math.min(1, top));
        mesh.position.y = Math.max(0, top - mesh.scale.y / 2);
      }
    });
  }

  /**
   * A hint's cells are hollow with a dot, so that they cannot be taken for blocks of the same colour.
   * @param {import("../core/types.js").Mark[]} marks
   * @param {number} hinted how many of them, at the end, are a hint's
   */
  function showMarks(marks, hinted) {
    plates.hide();
    outlines.hide();
    marks.forEach(({ place, color, label }, index) => {
      const isHint = index >= marks.length - hinted;
      tints[index] ??= [0, 1].map(() => parts.outline.material.clone());
      const [tint, line] = tints[index];
      tint.color.set(color);
      tint.opacity = isHint ? 0.2 : 0.45;
      line.color.set(color);
      if (isHint) line.color.lerp(parts.flash.color, 0.2); // or blue would be lost on the backdrop
      unlit(plates, centre(place, FRONT), tint).scale.set(1, 1, 0.01);
      unlit(outlines, centre(place), line);
      if (isHint) unlit(plates, centre(place, FRONT + 0.02), line).scale.set(0.26, 0.26, 0.01);
      if (!label) return;
      const at = centre(place, FRONT);
      labels = [...labels.filter((other) => `${other.at}` !== `${at}`), { at, text: label }];
    });
  }

  return {
    labels: () => labels,
    show({ picture, marks }, effects, reducedMotion) {
      const { rows, piece, ghost, patterns, hint } = picture;
      const change = effects.findLast(({ kind }) => kind === "rows" || kind === "garbage");
      if (change || moving?.rows !== `${rows}`) moving?.stop();
      size = wellSize(picture);
      blocks.hide();
      labels = [];
      settled = [];
      for (let row = 0; row < size.rows; row++) {
        for (let column = 0; column < size.columns; column++) {
          const kind = rows[row][column];
          if (kind !== ".") settled.push({ mesh: block([row, column], kind, patterns), row });
        }
      }
      for (const cell of piece?.cells ?? []) block(cell, piece.kind, patterns);
      for (const cell of ghost) {
        if (!piece.cells.some((/** @type {Cell} */ own) => `${own}` === `${cell}`)) {
          unlit(blocks, centre(cell), parts.ghost);
        }
      }
      showMarks(marks, hint.cells);
      if (change && !reducedMotion) {
        moving = { rows: `${rows}`, stop: change.kind === "rows" ? flare(change.rows) : rise(change.count) };
      }
    },
  };
}

/**
 * @param {Frame} frame
 * @param {import("../core/steering.js").Steered} piece
 * @returns {Frame}
 */
export function withPiece(frame, { cells, ghost }) {
  const { picture } = frame;
  const moved = { piece: { ...picture.piece, cells }, ghost: picture.ghost.length > 0 ? ghost : [] };
  return { ...frame, picture: { ...picture, ...moved } };
}

/**
 * The corners of the box that holds the well and its walls.
 * @param {{rows: string[]}} picture
 * @param {{side: number, below: number, above: number, back: number, front: number}} walls how far they reach
 * @returns {Point[]}
 */
export function wellCorners(picture, { side, below, above, back, front }) {
  const { rows, columns } = wellSize(picture);
  const half = columns / 2 + side;
  return [-half, half].flatMap((x) =>
    [-below, rows + above].flatMap((y) => [back, front].map((z) => /** @type {Point} */ ([x, y, z]))),
  );
}
