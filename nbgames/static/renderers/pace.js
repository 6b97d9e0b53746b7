// Finding out whether this page is too slow for 3D at high quality. The answer is final, so quality cannot flap.

import { frameEnd } from "../core/host.js";

const BUDGET = 34; // milliseconds to a drawing: two frames of most screens
const APART = 200; // between the drawings that are judged, so that one stall is one piece of evidence
const [MANY, OF_THE_LAST] = [6, 8];
const MEMORY = "nbgames-quality";

export class Pace {
  /** @type {string | null} "low" once the page has proved slow. With any other text it is not judged. */
  #verdict = null;
  /** @type {boolean[]} */
  #late = [];
  #due = Number.NEGATIVE_INFINITY;
  #storage;

  /** @param {() => Pick<Storage, "getItem" | "setItem">} storage throws in a frame that may not store anything */
  constructor(storage) {
    this.#storage = storage;
    try {
      this.#verdict = storage().getItem(MEMORY);
    } catch {}
  }

  get slow() {
    return this.#verdict === "low";
  }

  /**
   * Whether to judge a drawing that begins now.
   * @param {number} now
   */
  wants(now) {
    if (this.#verdict !== null || now < this.#due) return false;
    this.#due = now + APART;
    return true;
  }

  /** @param {boolean} late */
  note(late) {
    this.#late = [...this.#late, late].slice(-OF_THE_LAST);
    if (this.#late.filter(Boolean).length < MANY) return;
    this.#verdict = "low";
    try {
      this.#storage().setItem(MEMORY, this.#verdict);
    } catch {}
  }
}

export const pace = new Pace(() => sessionStorage);

/**
 * Whether the drawing that has just been made is late. Software WebGL either holds up the page's frame, or falls
 * behind in its own process, which a fence shows. A late timer proves nothing.
 * @param {WebGL2RenderingContext} gl
 * @param {number} began
 * @returns {Promise<boolean | null>} null if the tab was hidden or the context lost meanwhile
 */
export async function isLate(gl, began) {
  const fence = gl.fenceSync?.(gl.SYNC_GPU_COMMANDS_COMPLETE, 0); // WebGL 1 has none
  gl.flush();
  const watch = new AbortController();
  document.addEventListener("visibilitychange", () => watch.abort(), { signal: watch.signal });
  await frameEnd();
  const left = began + BUDGET - performance.now();
  await new Promise((resolve) => setTimeout(resolve, left));
  const unfinished =
    Boolean(fence) && gl.getSyncParameter(/** @type {WebGLSync} */ (fence), gl.SYNC_STATUS) !== gl.SIGNALED;
  const disturbed = watch.signal.aborted || document.hidden || gl.isContextLost();
  watch.abort();
  if (fence) gl.deleteSync(fence);
  return disturbed ? null : left < 0 || unfinished;
}
