// One tile in the scene, as a clone of Python's template, and the ways in which it moves.

/** @typedef {import("../renderers/set.js").Set3D} Set3D */
/**
 * Where a tile is. A wide view moves it further out by a share of `home`, the x of its stack.
 * @typedef {Record<"x" | "y" | "z" | "home" | "turn" | "size" | "thickness", number>} Pose
 */

/** A tile's length and thickness, the tray's place and pitch, and a flight's milliseconds. Python sends them. */
export const measures = { length: 0, thickness: 0, trayZ: 0, trayStep: 0, flight: 0 };

const [SLIDE, VANISH, PULSE, UNVEIL, DROP, RISE] = [170, 240, 420, 220, 260, 160];
const RAISED = 0.45; // of the height of a flight

/** @type {(from: number, to: number, share: number) => number} */
const mix = (from, to, share) => from + (to - from) * share;
/** @type {(share: number) => number} */
const ease = (share) => share * share * (3 - 2 * share);
/** @type {(share: number) => number} */
const hump = (share) => Math.sin(Math.PI * share);

/**
 * @param {any} mesh
 * @param {Pose} pose
 * @param {number} spread
 */
export function put(mesh, { x, y, z, home, turn, size, thickness }, spread) {
  mesh.position.set(x + spread * home, y, z);
  mesh.rotation.set(0, turn, 0);
  mesh.scale.set(size, thickness / measures.thickness, size);
}

export class Piece {
  /** @type {string | null} its kind, which a covered tile keeps to itself unless the table is fanned */
  kind = null;
  covered = false;
  /** Whether it belongs to a triple that is about to go. */
  matched = false;
  /** @type {Map<string, () => void>} what ends each kind of motion that is under way */
  #motions = new Map();
  /** @type {{from: Pose, share: number} | null} */
  #flight = null;
  #lift = 0;
  #hop = 0;
  #rise = 0;
  #raised = false;
  #swell = 1;
  #set;
  #layout;
  /** @type {any} its own material, while its shade changes */
  #tinted;

  /**
   * @param {Set3D} set
   * @param {Pose} pose where it rests
   * @param {{spread: number}} layout
   */
  constructor(set, pose, layout) {
    this.#layout = layout;
    this.#set = set;
    this.pose = pose;
    this.mesh = set.parts.tile.clone();
    this.dusk = set.parts.dusk.clone();
    this.dusk.visible = pose.y === 0;
    this.mesh.add(this.dusk);
    set.parts.root.add(this.mesh);
    this.draw();
  }

  /**
   * @param {string | null} kind
   * @param {any} geometry
   * @param {boolean} [covered]
   */
  showFace(kind, geometry, covered = false) {
    this.kind = kind;
    this.covered = covered;
    this.mesh.geometry = geometry;
    this.mesh.material = this.#material;
  }

  remove() {
    for (const end of this.#motions.values()) end();
    this.#set.parts.root.remove(this.mesh);
    this.#tinted?.dispose();
  }

  /**
   * Begins the arc of a flight that Python has yet to grant, or sinks back.
   * @param {boolean} raised
   * @param {boolean} atOnce
   */
  raise(raised, atOnce) {
    if (raised === this.#raised) return;
    this.#raised = raised;
    const from = this.#rise;
    this.#move("flight", atOnce ? 0 : RISE, (share) => {
      this.#rise = mix(from, raised ? RAISED : 0, 1 - (1 - share) ** 3);
    });
  }

  /**
   * Lifts it in an arc to `pose`, which may still slide while it flies.
   * @param {Pose} pose
   * @param {() => void} landed
   */
  fly(pose, landed) {
    const flight = { from: this.pose, share: 0 };
    this.pose = pose;
    this.#flight = flight;
    this.dusk.visible = false;
    this.#move("flight", measures.flight, (share) => {
      flight.share = share;
      if (share < 1) return;
      this.#flight = null;
      this.#rise = 0;
      landed();
    });
  }

  /** @param {number} x */
  slide(x) {
    const from = this.pose.x;
    this.#move("slide", SLIDE, (share) => {
      this.pose = { ...this.pose, x: mix(from, x, ease(share)) };
      this.#hop = 0.15 * Math.min(1, 3 * hump(share)); // over the walls between the slots
    });
  }

  /**
   * Flares up, rises and shrinks to nothing.
   * @param {() => void} gone
   */
  vanish(gone) {
    this.#move("shade", VANISH, (share) => {
      this.#tint().emissive.setRGB(0.55 * share, 0.4 * share, 0.08 * share);
      this.#lift = 0.7 * share;
      this.#swell = Math.max(0.01, 1 + 0.9 * share - 1.9 * share * share);
      if (share === 1) gone();
    });
  }

  /** @param {number} order from 0 to 1: how late among the tiles of a deal it falls into place */
  dropIn(order) {
    this.#move("drop", DROP * (1 + order), (share) => {
      const own = Math.max(0, share * (1 + order) - order);
      this.mesh.visible = own > 0;
      this.#lift = share < 1 ? 0.9 * (1 - own) ** 2 : 0;
    });
  }

  pulse() {
    this.#shade(PULSE, (color, share) => color.multiplyScalar(1 - 0.72 * hump(share)));
  }

  unveil() {
    this.#shade(UNVEIL, (color, share) => color.lerp(this.#set.parts.covered.color, 1 - share));
  }

  get #material() {
    return this.covered ? this.#set.parts.covered : this.#set.parts.tile.material;
  }

  /** Its own material, set back to the shared one's look. */
  #tint() {
    this.#tinted ??= this.#material.clone();
    this.mesh.material = this.#tinted.copy(this.#material);
    return this.#tinted;
  }

  /**
   * @param {number} ms
   * @param {(color: any, share: number) => void} change
   */
  #shade(ms, change) {
    this.#move("shade", ms, (share) => {
      if (share < 1) change(this.#tint().color, share);
      else this.mesh.material = this.#material;
    });
  }

  /**
   * Starts a motion in place of the last of its name, which takes no further step.
   * @param {string} name
   * @param {number} ms
   * @param {(share: number) => void} step
   */
  #move(name, ms, step) {
    this.#motions.get(name)?.();
    let live = true;
    const stop = this.#set.tween(ms, (share) => {
      if (!live) return;
      step(share);
      this.draw();
    });
    this.#motions.set(name, () => {
      live = false;
      stop();
    });
  }

  draw() {
    const pose = { ...this.pose };
    let arc = this.#rise;
    if (this.#flight) {
      const { from, share } = this.#flight;
      for (const name of /** @type {(keyof Pose)[]} */ (Object.keys(pose))) {
        pose[name] = mix(from[name], pose[name], ease(share));
      }
      arc = Math.max(arc * (1 - share), hump(share ** 0.8) ** 0.8 || 0);
    }
    const swell = this.#swell * (1 + 0.2 * arc);
    pose.y += this.#lift + this.#hop + 2.1 * arc;
    put(this.mesh, { ...pose, size: pose.size * swell, thickness: pose.thickness * swell }, this.#layout.spread);
    this.mesh.rotation.x = -0.1 * arc;
  }
}
