// One view's connection to the kernel. Python answers every message, which is how a busy or dead kernel is noticed.

/** @typedef {import("./types.js").Model} Model */
/** @typedef {{buffers: DataView[], warn?: boolean}} Answer a download's says `warn` if the player must agree first */

export const PAGE = Math.random().toString(36).slice(2);
/** The milliseconds between a view's reports while Python's clock runs. */
export const HEARTBEAT = 2000;
const PATIENCE = 500;
let views = 0;
let messages = 0;

export class KernelConnection {
  /** @type {"live" | "busy" | "dead"} */
  state = "live";
  #view = `${PAGE}-${++views}`;
  /** @type {Map<number, (answer: Answer) => void>} */
  #unanswered = new Map();
  #timer = 0;
  /** @type {Map<string, object | null>} */
  #newest = new Map();
  #model;
  #changed;

  /**
   * @param {Model} model
   * @param {AbortSignal} signal
   * @param {{changed: () => void, pinged: () => void}} listeners
   */
  constructor(model, signal, { changed, pinged }) {
    this.#model = model;
    this.#changed = changed;
    model.on("msg:custom", (message, buffers) => {
      if (message.type === "ping") pinged();
      else if (message.type === "ack") requestAnimationFrame(() => this.#sendAck(message.n));
      else if (message.type === "answer" && message.to === this.#view) this.#answered(message, buffers);
    });
    signal.addEventListener("abort", () => {
      this.send("gone");
      this.#die();
    });
    // A host without a widget manager has no model to watch. Silence still shows as a busy kernel.
    this.#watch(signal).catch(() => {});
  }

  /** The number of the page's last message. */
  get sent() {
    return messages;
  }

  get waiting() {
    return this.#unanswered.size > 0;
  }

  /**
   * Sends what Python must hear however late.
   * @param {string} type
   * @param {object} [details]
   * @returns {Promise<Answer>} settled by the answer
   */
  send(type, details) {
    return new Promise((resolve) => {
      const n = ++messages;
      if (this.state === "dead") return;
      if (!this.waiting) this.#wait();
      this.#unanswered.set(n, resolve);
      try {
        this.#model.send({ ...details, type, n, view: this.#view, page: PAGE, at: performance.now() });
      } catch {
        this.#die();
      }
    });
  }

  /**
   * Like `send`, for a stream such as a drag: one message of a type is in flight, and the newest wins.
   * @param {string} type
   * @param {object} details
   */
  inputNewest(type, details) {
    if (this.#newest.has(type)) {
      this.#newest.set(type, details);
    } else {
      this.#newest.set(type, null);
      this.send(type, details).then(() => {
        const next = this.#newest.get(type);
        this.#newest.delete(type);
        if (next) this.inputNewest(type, next);
      });
    }
  }

  /**
   * Forgets a waiting message of `inputNewest`, so that it cannot follow the end of its drag.
   * @param {string} type
   */
  dropNewest(type) {
    if (this.#newest.has(type)) this.#newest.set(type, null);
  }

  /**
   * Tells Python that the page has got this far, so that it sends no more frames than the page can draw.
   * @param {number} n
   */
  #sendAck(n) {
    try {
      if (this.state !== "dead") this.#model.send({ type: "ack", n });
    } catch {
      this.#die();
    }
  }

  // Two timers in a row: if it was the page that stood still, the answer gets its turn between them.
  #wait() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = setTimeout(() => this.#become("busy"), PATIENCE);
    }, PATIENCE);
  }

  /**
   * @param {{n: number, stale: boolean, warn?: boolean}} answer
   * @param {DataView[]} buffers
   */
  #answered({ n, stale, warn }, buffers) {
    // Answers come in order, so an older message that is still open was lost with a broken connection.
    for (const [sent, resolve] of this.#unanswered) {
      if (sent > n) break;
      this.#unanswered.delete(sent);
      resolve(sent === n ? { buffers, warn } : { buffers: [] });
    }
    clearTimeout(this.#timer);
    if (this.waiting) this.#wait();
    else if (stale) this.send("sync");
    this.#become("live");
  }

  /** @param {"live" | "busy" | "dead"} state */
  #become(state) {
    if (this.state === state || this.state === "dead") return;
    this.state = state;
    this.#changed();
  }

  #die() {
    clearTimeout(this.#timer);
    this.#become("dead");
  }

  /** @param {AbortSignal} signal */
  async #watch(signal) {
    const manager = this.#model.widget_manager;
    const model = await manager.get_model(this.#model.get("_id"));
    if (signal.aborted) return;
    const check = () => model.comm_live === false && this.#die(); // marimo's models do not say
    this.#model.on("comm_live_update", check);
    check();

    /** @type {(sender: unknown, status: string) => void} */
    const onStatus = (_, status) => /restarting|dead|terminating/.test(status) && this.#die();
    /** @type {(sender: unknown, status: string) => void} */
    const onConnection = (_, status) => status === "connected" && this.waiting && this.send("sync");
    const onDisposed = () => this.#die();
    const kernel = manager.kernel;
    kernel?.disposed?.connect(onDisposed);
    kernel?.statusChanged?.connect(onStatus);
    kernel?.connectionStatusChanged?.connect(onConnection);
    signal.addEventListener("abort", () => {
      kernel?.disposed?.disconnect(onDisposed);
      kernel?.statusChanged?.disconnect(onStatus);
      kernel?.connectionStatusChanged?.disconnect(onConnection);
    });
  }
}
