// The panel of a race: its bar and its cards. It also holds the keys for all boards, and reports to Python.

import { HEARTBEAT, KernelConnection } from "../core/connection.js";
import { button, element, ICONS, icon, setText, show } from "../core/dom.js";
import { throwConfetti } from "../core/goal.js";
import { guardKeys } from "../core/guard.js";
import { hideStill, revealOnFocus, toggleFullscreen, watchSight } from "../core/host.js";
import { actionOf, isForControl, keepFocus } from "../core/keyboard.js";
import { boardsIn, RACE_ACTIONS, scoreText } from "../core/lane.js";
import { play } from "../core/sound.js";
import { aimText, raceCards, timeText } from "./cards.js";

const AFTERMATH = 1200; // milliseconds after the end in which a key was still meant for the game
const NOTES = { live: "", busy: "The kernel is busy…", dead: "No kernel. Run the cell again." };

/** @type {(state: import("./cards.js").RaceState) => boolean} whether the keys have nothing more to play */
const isOver = ({ result, peopleOut, status }) => result !== null || (peopleOut && status === "playing");

class RaceView {
  #onScreen = false;
  #endedAt = 0;
  #clock = element("time");
  #aim = element("span", { class: "nbg-race-aim" });
  #scores = element("span", { class: "nbg-race-scores", "aria-hidden": "true" });
  #voice = element("div", { class: "nbg-voice", "aria-live": "polite" });
  #cards = raceCards((action) => this.press(action));

  /**
   * @param {import("../core/types.js").Mount} mount
   * @param {HTMLElement} box holds the panel and the boards
   */
  constructor({ model, el, signal }, box) {
    this.box = box;
    this.signal = signal;
    /** @type {import("./cards.js").RaceState} */
    this.state = JSON.parse(model.get("state"));
    this.connection = new KernelConnection(model, signal, {
      changed: () => this.#show(),
      pinged: () => this.#report(),
    });
    this.pause = this.#tool("pause", "Pause", ICONS.pause);
    const fullscreen = this.#tool("fullscreen", "Full screen", ICONS.fullscreen);
    show(fullscreen, Boolean(document.fullscreenEnabled));
    const tools = [this.pause, this.#tool("restart", "Restart", ICONS.restart), fullscreen];
    const bar = element("div", { class: "nbg-race-bar" }, this.#aim, this.#scores, this.#clock, ...tools);
    el.append(bar, this.#cards.node, this.#voice);
    for (const [name, value] of Object.entries({ tabindex: "0", role: "application" })) box.setAttribute(name, value);
    box.setAttribute("aria-label", `A race in ${this.state.title}`);
    model.on("change:state", () => this.#take(JSON.parse(model.get("state"))));
    this.#listen();
    watchSight(box, box, signal, (seen) => {
      this.#onScreen = seen;
      this.#report();
    });
    const heart = setInterval(() => this.state.running && !this.connection.waiting && this.#report(), HEARTBEAT);
    signal.addEventListener("abort", () => clearInterval(heart));
    this.#show();
    box.dispatchEvent(new CustomEvent("nbgames:shown", { bubbles: true }));
  }

  get people() {
    return boardsIn(this.box).filter((board) => !board.frame.watching);
  }

  /** @param {string} action one of `RACE_ACTIONS` */
  press(action) {
    if (action === "fullscreen") toggleFullscreen(this.box).catch(() => {});
    else this.connection.send("press", { action });
  }

  /** @type {(action: string, label: string, drawing: string) => HTMLButtonElement} */
  #tool = (action, label, drawing) => {
    const node = button("nbg-race-tool", label, icon(drawing), element("span", {}, label));
    node.title = `${label} (${action[0].toUpperCase()})`;
    node.addEventListener("click", () => this.press(action));
    return node;
  };

  #report() {
    const onScreen = this.#onScreen && document.visibilityState === "visible";
    this.connection.send("view", { onScreen, flat: false, reducedMotion: false });
  }

  // Showing

  /** @param {import("./cards.js").RaceState} state */
  #take(state) {
    const before = this.state;
    this.state = state;
    if (isOver(state) && !isOver(before)) this.#endedAt = performance.now();
    this.#show();
    if (state.status === "countdown" && before.status !== "countdown") this.#showTop();
    if (state.status === "won" && before.status !== "won") this.#celebrate();
    if (!this.#onScreen || !boardsIn(this.box).some((board) => board.model.get("sound"))) return;
    const isOurs = this.people.some((board) => state.result?.best.includes(board.frame.race?.label ?? ""));
    if (state.result && !before.result) play(isOurs || this.people.length === 0 ? "won" : "end");
    else if (state.count > 0 && state.count !== before.count) play("count");
    else if (state.status === "playing" && before.status === "countdown") play("go");
  }

  #show() {
    const { state, box } = this;
    if (box.dataset.status !== state.status) box.dataset.status = state.status;
    setText(this.#clock, timeText(state.seconds));
    setText(this.#aim, NOTES[this.connection.state] || aimText(state));
    this.#aim.toggleAttribute("data-note", this.connection.state !== "live");
    this.pause.disabled = state.result !== null || state.status === "ready";
    this.pause.ariaPressed = `${state.status === "paused"}`;
    const news = this.#cards.update(state, this.people);
    if (news) setText(this.#voice, news);
  }

  #celebrate() {
    const winner = boardsIn(this.box).find((board) => board.frame.race?.label === this.state.result?.best[0]);
    if (winner?.onScreen && !winner.reducedMotion) throwConfetti(winner);
  }

  /** Stacked boards are taller than the window. The bar and the first board are what a player needs. */
  #showTop() {
    const [{ box }, isStacked] = [this, this.box.offsetHeight > innerHeight];
    if (isStacked && box.contains(document.activeElement)) box.scrollIntoView({ block: "start" });
  }

  /** Where the boards are stacked, not all of them can be seen. */
  #showScores() {
    const lanes = boardsIn(this.box).flatMap((board) => board.frame.race ?? []);
    const parts = lanes.map(({ label, score }) =>
      element(
        "span",
        {},
        element("i", { dir: "auto" }, label),
        element("b", { class: "nbg-race-points" }, scoreText(score)),
      ),
    );
    this.#scores.replaceChildren(...parts);
  }

  // Keys and the pointer

  #listen() {
    const { box, signal } = this;
    const on = (/** @type {string} */ type, /** @type {(event: any) => void} */ listener) =>
      box.addEventListener(type, listener, { signal, capture: type === "pointerdown" });
    guardKeys(box, signal, (event) => this.#keyDown(event));
    revealOnFocus(box, signal);
    on("keyup", (event) => {
      for (const board of this.people) board.keys.up(event);
    });
    on("pointerdown", () => box.focus({ preventScroll: true }));
    on("click", ({ target }) => this.state.pause === "auto" && target.closest(".nbg-lanes") && this.press("resume"));
    on("mousedown", keepFocus);
    on("focusin", () => {
      for (const board of this.people) board.input("focus");
    });
    on("focusout", (event) => {
      if (box.contains(event.relatedTarget)) return;
      for (const board of this.people) board.blurred();
      this.connection.send("blur");
    });
    on("nbgames:race", (event) => this.press(event.detail));
    on("nbgames:score", () => this.#showScores());
    on("nbgames:shown", () => {
      this.#show();
      this.#showScores();
    });
    this.#showScores();
    document.addEventListener("visibilitychange", () => this.#report(), { signal });
    window.addEventListener("pagehide", () => this.connection.send("gone"), { signal });
    window.addEventListener("pageshow", () => this.#report(), { signal });
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (isForControl(event)) return;
    event.preventDefault();
    const { people, state } = this;
    const boards = people.length > 0 ? people : boardsIn(this.box).slice(0, 1);
    const actions = boards.flatMap((board) => actionOf(event, board.model.get("keymap")) ?? []);
    const own = actions.find((action) => RACE_ACTIONS.includes(action));
    const isLive = !isOver(state) && (state.status === "playing" || state.status === "countdown");
    if (isLive && !own) {
      for (const board of people) board.keys.down(event);
    } else if (event.repeat || (isOver(state) && performance.now() - this.#endedAt < AFTERMATH)) {
      return;
    } else if (own) {
      this.press(own);
    } else if (actions.length === 0 && event.key.toLowerCase() === "r") {
      this.press("restart"); // never during play, since it lies next to a player's keys
    } else if (isOver(state)) {
      if (event.key === "Enter") this.press("restart");
    } else if (event.key === "Enter" || (actions.length > 0 && state.pause !== "asked")) {
      this.press("resume");
    }
  }
}

/** @param {import("../core/types.js").Mount} mount */
export default function race(mount) {
  const { model, el, signal } = mount;
  el.classList.add("nbg-race-panel");
  hideStill(el, model.get("_id"), signal);
  // The box takes this view in only after it has been made.
  const placed = new ResizeObserver(() => {
    if (!el.parentElement || el.offsetWidth === 0) return;
    placed.disconnect();
    const box = el.parentElement;
    requestAnimationFrame(() => signal.aborted || new RaceView(mount, box));
  });
  placed.observe(el);
  signal.addEventListener("abort", () => placed.disconnect());
}
