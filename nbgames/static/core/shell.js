// One view of a game: its root, its frames, its size and visibility, and its way to Python. It holds no rule.

import { addChrome } from "./chrome.js";
import { HEARTBEAT, KernelConnection, PAGE } from "./connection.js";
import { element, setText, show } from "./dom.js";
import { guardKeys } from "./guard.js";
import { hideStill, reveal, revealOnFocus, toggleFullscreen, watchRoom, watchSight } from "./host.js";
import { Keys, listenToKeys } from "./keyboard.js";
import { addLane, RACE_ACTIONS } from "./lane.js";
import { addSound } from "./sound.js";

/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {import("./types.js").Effect} Effect */
/** @typedef {import("./types.js").Mount} Mount */

const SHORT = 400; // pixels of room under which a wide game is laid out as for a phone on its side
/** The milliseconds that a child widget's code may take to load before the flat picture stands in. */
export const SLOW_LOAD = 12000;

/** @type {Map<string, Promise<void>>} */
const fonts = new Map();

export class Shell {
  /** The stage's size in CSS pixels, and the device pixels to each. */
  size = { width: 0, height: 0, ratio: 1 };
  onScreen = false;
  /** Why the flat picture stands in for the real one; empty while it does not. */
  flatReason = "";
  /** @type {(frame: Frame) => Frame} a game's way to show what is `unheard` in a frame */
  foresee = (frame) => frame;
  /** @type {import("./repeat.js").HeldKeys | undefined} in a game whose keys repeat */
  held;
  keys = new Keys(this);
  /** @type {((frame: Frame, effects: Effect[]) => void)[]} */
  #pictureListeners = [];
  /** @type {((frame: Frame, effects: Effect[]) => void)[]} */
  #frameListeners = [];
  /** @type {(() => void)[]} */
  #layoutListeners = [];
  /** When the frame's `moves` came. */
  #movedAt = performance.now();
  #motion = matchMedia("(prefers-reduced-motion: reduce)");
  #intersects = false;
  #reported = "";
  #heart = 0;
  #updateChrome = () => {};

  /** @param {Mount} mount */
  constructor({ model, el, signal, shared }) {
    this.model = model;
    this.signal = signal;
    this.shared = shared;
    shared.unheard ??= [];
    /** @type {Frame} */
    this.frame = JSON.parse(model.get("_frame"));
    /** The flat picture, which is shown only after `useFlat`. */
    this.flat = element("img", { class: "nbg-flat", alt: "", draggable: "false", hidden: "" });
    /** Where the game puts its picture and its HUD. */
    this.stage = element("div", { class: "nbg-stage" }, this.flat);
    this.voice = element("div", { class: "nbg-voice", "aria-live": "polite" });
    const attributes = { class: "nbgames", "data-game": this.frame.game, "aria-label": this.frame.title };
    this.root = element("div", { ...attributes, role: "application", tabindex: "0" }, this.stage, this.voice);
    this.root.dataset.id = model.get("_id");
    this.connection = new KernelConnection(model, signal, {
      changed: () => {
        if (this.connection.state !== "live") shared.unheard = []; // a busy kernel will drop it
        this.#refresh();
        this.showPicture();
      },
      pinged: () => this.#report(true),
    });
    this.#updateChrome = addChrome(this);
    const { watching, race } = this.frame;
    if (watching || race) {
      this.root.removeAttribute("tabindex");
      this.root.setAttribute("role", "group");
    }
    if (race) {
      addLane(this);
    } else if (watching) {
      guardKeys(this.root, signal);
    } else {
      revealOnFocus(this.root, signal);
      listenToKeys(this);
    }
    if (!watching) this.#watchTouch();
    // A race sounds its own end, and only people's moves.
    if (model.get("sound") !== undefined) addSound(this, (name) => !race || !(watching || /^(won|end)$/.test(name)));
    hideStill(this.root, model.get("_id"), signal);
    this.root.addEventListener("focusin", () => this.#updateChrome(), { signal });
    model.on("change:_frame", () => this.#takeFrame());
    el.append(this.root);
    this.#refresh();
    this.#observe();
  }

  /** Whether the user asks for reduced motion, or this board's animations would hold up a person's beside it. */
  get reducedMotion() {
    return this.#motion.matches || Boolean(this.frame.race?.isRival);
  }

  /** Whether the game is played by touch: on a touch screen, or from the first touch on. */
  get touch() {
    return this.root.hasAttribute("data-touch");
  }

  /**
   * Calls `listener` now and with each frame. `effects` are what has happened since the last one.
   * @param {(frame: Frame, effects: Effect[]) => void} listener
   */
  onFrame(listener) {
    this.#frameListeners.push(listener);
    listener(this.frame, []);
  }

  /**
   * What the player has done, in any view of this page, that the frame does not show yet.
   * @returns {({type: string, n: number} & Record<string, any>)[]}
   */
  get unheard() {
    return this.shared.unheard;
  }

  /**
   * Like `onFrame`, with the frame as it is foreseen, and whenever that may have changed.
   * @param {(frame: Frame, effects: Effect[]) => void} listener
   */
  onPicture(listener) {
    this.#pictureListeners.push(listener);
    listener(this.foresee(this.frame), []);
  }

  /** @param {Effect[]} [effects] */
  showPicture(effects = []) {
    const frame = this.foresee(this.frame);
    for (const listener of this.#pictureListeners) listener(frame, effects);
  }

  /**
   * Calls `listener` now and whenever `size` or `onScreen` changes.
   * @param {() => void} listener
   */
  onLayout(listener) {
    this.#layoutListeners.push(listener);
    listener();
  }

  /**
   * Calls `listener` now and whenever one of the widget's settings changes.
   * @param {string} name
   * @param {(value: any) => void} listener
   */
  onOption(name, listener) {
    this.model.on(`change:${name}`, () => listener(this.model.get(name)));
    listener(this.model.get(name));
  }

  /**
   * Tells Python what the player did, if there is a kernel to hear it. Only Python can tell whether it was the kernel
   * that stood still or the page, so it is Python that drops what comes too late.
   * @param {string} type
   * @param {object} [details]
   * @returns {Promise<unknown> | undefined} settled by the answer
   */
  input(type, details) {
    if (this.frame.watching || this.connection.state === "dead") return;
    if (this.frame.table?.isAgentsTurn && (type === "tap" || type === "move")) return;
    const fields = { moves: this.frame.moves, ...details };
    const answered = this.connection.send(type, fields);
    const n = this.connection.sent;
    if (this.connection.state === "live") this.shared.unheard.push({ ...fields, type, n });
    answered.then(() => this.#hear(n) && this.showPicture());
    this.showPicture();
    return answered;
  }

  /**
   * Python has dealt with this page's messages up to `last`. Returns whether that is news.
   * @param {number} last
   */
  #hear(last) {
    const before = this.shared.unheard;
    this.shared.unheard = before.filter((/** @type {{n: number}} */ { n }) => n > last);
    return this.shared.unheard.length < before.length;
  }

  /**
   * Does once what an action's key does.
   * @param {string} action
   */
  press(action) {
    if (this.frame.race && RACE_ACTIONS.includes(action)) {
      this.root.dispatchEvent(new CustomEvent("nbgames:race", { bubbles: true, detail: action }));
    } else if (action === "fullscreen") {
      toggleFullscreen(this.root).catch(() => this.say("Full screen is not allowed here."));
    } else {
      this.input("press", { action, seenFor: performance.now() - this.#movedAt });
    }
  }

  /**
   * A key or button went down. Its action may repeat until `release`.
   * @param {string} action
   */
  hold(action) {
    this.press(action);
    this.held?.press(action);
  }

  /** @param {string} action */
  release(action) {
    this.held?.release(action);
  }

  blurred() {
    this.keys.clear();
    this.held?.clear();
    this.connection.send("blur");
    // During `focusout` the page does not yet know where the focus went.
    setTimeout(() => this.#updateChrome());
  }

  /**
   * Makes a button act once for each click.
   * @param {HTMLElement} node
   * @param {string} action
   */
  clickToPress(node, action) {
    node.addEventListener("click", () => this.press(action), { signal: this.signal });
  }

  /**
   * Makes a button act as a key does: at once, and again while it is held.
   * @param {HTMLElement} node
   * @param {string} action
   */
  holdToPress(node, action) {
    const options = { signal: this.signal };
    const down = (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0) return;
      if (event.isTrusted) node.setPointerCapture(event.pointerId);
      this.hold(action);
    };
    // A screen reader clicks with no pointer.
    const click = (/** @type {MouseEvent} */ event) => {
      if (event.detail !== 0) return;
      this.hold(action);
      this.release(action);
    };
    node.style.touchAction = "none";
    node.addEventListener("pointerdown", down, options);
    node.addEventListener("click", click, options);
    node.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    for (const end of ["pointerup", "pointercancel"]) node.addEventListener(end, () => this.release(action), options);
  }

  /**
   * Has a screen reader say something.
   * @param {string} text
   */
  say(text) {
    // The same words again must be a change too, or they would not be said.
    setText(this.voice, this.voice.textContent === text ? `${text}\u00a0` : text);
  }

  /**
   * Shows Python's flat picture in place of the real one, and says why. An empty reason ends that.
   * @param {string} reason
   */
  useFlat(reason) {
    this.flatReason = reason;
    this.root.toggleAttribute("data-flat", reason !== "");
    this.#refresh();
    this.#report();
  }

  /**
   * The model of a child widget.
   * @param {string} id
   * @returns {Promise<any>}
   */
  async child(id) {
    if (!this.model.widget_manager?.create_view) throw new Error("this host cannot embed widgets");
    return this.model.widget_manager.get_model(id);
  }

  /**
   * Loads a file of static/fonts from the kernel, once a page.
   * @param {string} name
   * @param {string} family
   * @param {FontFaceDescriptors} [descriptors]
   */
  font(name, family, descriptors) {
    const loading = fonts.get(name);
    if (loading) return loading;
    // A request is shared only once it has been answered, since this view's kernel may never answer.
    return this.connection.send("font", { name }).then(({ buffers: [data] }) => {
      if (data && !fonts.has(name)) {
        const face = new FontFace(family, /** @type {BufferSource} */ (data), descriptors);
        document.fonts.add(face);
        fonts.set(
          name,
          face.load().then(() => {}),
        );
      }
      return fonts.get(name);
    });
  }

  #takeFrame() {
    const before = this.frame;
    this.frame = JSON.parse(this.model.get("_frame"));
    const { heard, moves } = this.frame;
    if (heard?.[0] === PAGE) this.#hear(heard[1]);
    if (moves !== before.moves) this.#movedAt = performance.now();
    const seen = before.effects.at(-1)?.n ?? 0;
    const effects = this.frame.effects.filter((effect) => effect.n > seen);
    const said = effects.filter((effect) => effect.kind === "say").map((effect) => effect.text);
    const { status, pause, autoplay, race, watching } = this.frame;
    if (status !== before.status && !race) {
      if (status === "paused") said.push(pause === "auto" ? "Paused. A game key goes on." : "Paused.");
      if (status === "playing") said.push("Playing.");
    }
    if (said.length > 0 && !autoplay && !(race && watching)) this.say(said.join(" "));
    this.#refresh();
    for (const listener of this.#frameListeners) listener(this.frame, effects);
    this.showPicture(effects);
  }

  #refresh() {
    const { frame, root, connection } = this;
    if (root.dataset.status !== frame.status) root.dataset.status = frame.status;
    if (root.dataset.kernel !== connection.state) root.dataset.kernel = connection.state;
    root.toggleAttribute("data-watching", frame.watching);
    show(this.flat, this.flatReason !== "" && Boolean(frame.flat));
    if (this.flatReason && frame.flat && this.flat.src !== frame.flat) this.flat.src = frame.flat;
    this.#updateChrome();
    // Each message blinks the kernel's busy light, so the heart beats only while Python's clock runs.
    const beats = frame.running && this.onScreen && connection.state !== "dead";
    if (beats && !this.#heart) {
      this.#heart = setInterval(() => this.#report(connection.state === "live"), HEARTBEAT);
    } else if (!beats) {
      clearInterval(this.#heart);
      this.#heart = 0;
    }
  }

  /** @param {boolean} [always] also when nothing has changed */
  #report(always = false) {
    if (this.size.width === 0) return;
    const state = {
      ...this.size,
      onScreen: this.onScreen,
      flat: this.flatReason !== "",
      reducedMotion: this.reducedMotion,
    };
    const first = this.#reported === "";
    if (!always && JSON.stringify(state) === this.#reported) return;
    this.#reported = JSON.stringify(state);
    this.connection.send("view", { ...state, first });
  }

  #observe() {
    const { root, signal, stage } = this;
    watchRoom(root, signal, (room) => {
      root.style.setProperty("--nbg-room", `${room}px`);
      root.toggleAttribute("data-short", room < SHORT && innerWidth > 560);
      if (this.onScreen && root.matches(":focus")) reveal(root);
    });
    const measure = () => {
      const size = { width: stage.clientWidth, height: stage.clientHeight, ratio: devicePixelRatio };
      const first = this.size.width === 0 && size.width > 0;
      if (size.width > 0) this.size = size; // a hidden view keeps its last size
      this.onScreen = this.#intersects && size.width > 0 && document.visibilityState === "visible";
      for (const listener of this.#layoutListeners) listener();
      this.#report();
      this.#refresh();
      if (first) root.dispatchEvent(new CustomEvent("nbgames:shown", { bubbles: true }));
    };
    const resizes = new ResizeObserver(measure);
    watchSight(root, stage, signal, (seen) => {
      this.#intersects = seen;
      measure();
    });
    const watchRatio = () => {
      const changed = () => {
        measure();
        watchRatio();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
    };
    resizes.observe(stage);
    watchRatio();
    this.#motion.addEventListener("change", measure, { signal });
    document.addEventListener("visibilitychange", measure, { signal });
    window.addEventListener("pagehide", () => this.connection.send("gone"), { signal });
    window.addEventListener("pageshow", () => this.#report(true), { signal });
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      clearInterval(this.#heart);
    });
  }

  #watchTouch() {
    const { root, signal } = this;
    const touched = (/** @type {PointerEvent} */ event) => {
      if (event.pointerType !== "touch" || this.touch) return;
      root.toggleAttribute("data-touch", true);
      this.#takeFrame();
    };
    const coarse = matchMedia("(any-pointer: coarse)").matches && !matchMedia("(pointer: fine)").matches;
    root.toggleAttribute("data-touch", coarse);
    root.addEventListener("pointerup", touched, { signal });
  }
}
