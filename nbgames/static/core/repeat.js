// The repeat of held keys. It runs in the page, so that it ends when the key is let go, however far the kernel is.

/** @type {Record<string, string>} */
const SIDEWAYS = { left: "right", right: "left" };
const CATCH_UP = 80; // milliseconds of repeats that a page which was busy makes up for

/** The repeating keys that are down. Of Left and Right, only the later one repeats. */
export class HeldKeys {
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {Map<string, number>} the timer of each key that repeats */
  #timers = new Map();
  #model;
  #act;

  /**
   * @param {import("./types.js").Model} model has the settings
   * @param {(action: string) => void} act called for each repeat
   */
  constructor(model, act) {
    this.#model = model;
    this.#act = act;
  }

  /** @param {string} action */
  press(action) {
    if (action !== "soft_drop" && !SIDEWAYS[action]) return;
    this.#down.add(action);
    this.#stop(SIDEWAYS[action]);
    this.#start(action, this.#setting(action, "repeat_delay"));
  }

  /** @param {string} action */
  release(action) {
    const other = SIDEWAYS[action];
    this.#down.delete(action);
    if (this.#stop(action) && this.#down.has(other)) this.#start(other, this.#setting(other, "repeat_interval"));
  }

  clear() {
    this.#down.clear();
    for (const action of this.#timers.keys()) this.#stop(action);
  }

  /** @type {(action: string, name: string) => number} */
  #setting = (action, name) =>
    (action === "soft_drop" && this.#model.get("soft_drop_interval")) || this.#model.get(name);

  /**
   * @param {string} action
   * @param {number} delay
   */
  #start(action, delay) {
    let due = performance.now() + delay;
    const repeat = () => {
      const [now, every] = [performance.now(), this.#setting(action, "repeat_interval")];
      const count = now - due > CATCH_UP ? 1 : 1 + Math.floor(Math.max(0, now - due) / every);
      due = now - due > CATCH_UP ? now + every : due + count * every;
      this.#timers.set(action, setTimeout(repeat, due - now));
      for (let done = 0; done < count && this.#timers.has(action); done++) this.#act(action);
    };
    this.#stop(action);
    this.#timers.set(action, setTimeout(repeat, delay));
  }

  /** @param {string} action */
  #stop(action) {
    clearTimeout(this.#timers.get(action));
    return this.#timers.delete(action);
  }
}
