// The blocks of BlockDrop 3D and Tetris: clones of Python's templates, placed for each frame.

/** @typedef {import("../renderers/set.js").Set3D} Set3D */
/** @typedef {import("../renderers/set.js").Point} Point */
/** @typedef {import("../core/types.js").Frame} Frame */
/** @typedef {[number, number]} Cell */

const [COLUMNS, ROWS] = [10, 20];
const FLASH = 280;
const FRONT = 0.52;

/**
 * The centre of a cell in the scene: the well is centred on x = 0 and stands on y = 0.
 * @param {Cell} cell
 * @param {number} [z]
 * @returns {Point}
 */
function centre([row, column], z = 0) {
  return [column + 0.5 - COLUMNS / 2, ROWS - 0.5 - row, z];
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
  let flash = null;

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
   * @param {boolean} reducedMotion
   */
  function flare(rows, reducedMotion) {
    const cells = rows.flatMap((row) => Array.from({ length: COLUMNS }, (_, column) => [row, column]));
    const meshes = cells.map(([row, column]) => unlit(glows, centre([row, column], 0.05), parts.flash));
    return set.tween(FLASH, (share) => {
      const late = Math.max(0, (share - 0.35) / 0.65);
      parts.flash.opacity = (reducedMotion ? 0.4 : 1) * (1 - late);
      if (share === 1) glows.hide();
      if (reducedMotion) return;
      for (const mesh of meshes) mesh.scale.set(1.08, Math.max(0.01, 1.08 * (1 - late)), 1);
      for (const { mesh, row } of settled) mesh.position.y = centre([row, 0])[1] + fallOf(row, rows) * (1 - late ** 2);
    });
  }

  /** @param {import("../core/types.js").Mark[]} marks */
  function showMarks(marks) {
    plates.hide();
    outlines.hide();
    marks.forEach(({ place, color, label }, index) => {
      tints[index] ??= [0.45, 1].map((opacity) => Object.assign(parts.outline.material.clone(), { opacity }));
      const [tint, line] = tints[index];
      tint.color.set(color);
      line.color.set(color);
      unlit(plates, centre(place, FRONT), tint).scale.set(1, 1, 0.01);
      unlit(outlines, centre(place), line);
      if (!label) return;
      const at = centre(place, FRONT);
      labels = [...labels.filter((other) => `${other.at}` !== `${at}`), { at, text: label }];
    });
  }

  return {
    labels: () => labels,
    show({ picture, marks }, effects, reducedMotion) {
      const { rows, piece, ghost, patterns } = picture;
      const cleared = effects.findLast((effect) => effect.kind === "rows");
      if (cleared || flash?.rows !== `${rows}`) flash?.stop();
      blocks.hide();
      labels = [];
      settled = [];
      for (let row = 0; row < ROWS; row++) {
        for (let column = 0; column < COLUMNS; column++) {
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
      showMarks(marks);
      if (cleared) flash = { rows: `${rows}`, stop: flare(cleared.rows, reducedMotion) };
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
 * The corners of a box round the well, with room for a piece that sticks out of the top.
 * @param {number} margin
 * @param {number} depth
 * @returns {Point[]}
 */
export function wellCorners(margin, depth) {
  const half = COLUMNS / 2 + margin;
  return [-half, half].flatMap((x) =>
    [-margin, ROWS + 0.7].flatMap((y) => [-depth, depth].map((z) => /** @type {Point} */ ([x, y, z]))),
  );
}
