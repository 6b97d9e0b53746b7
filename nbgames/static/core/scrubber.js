// A replay's controls, in the bar under the game. Python shows the position that they ask for.

import { element, icon, setText, show } from "./dom.js";

const SPEEDS = [1, 4, 16];
const QUICKEST = 50; // milliseconds between two pictures; faster playback skips positions

const ICONS = { play: "M7 4.5v15L19 12z", pause: "M8 5v14M16 5v14", back: "M14.5 6l-6 6 6 6", on: "M9.5 6l6 6-6 6" };

/**
 * @param {string} label
 * @param {Node | string} content
 */
export function control(label, content) {
  return element("button", { class: "nbg-tool", type: "button", "aria-label": label, title: label }, content);
}

/**
 * @param {object} shell a game's, or whatever else has positions to go through
 * @param {{send: (type: string, details: object) => Promise<unknown>}} shell.connection
 * @param {AbortSignal} shell.signal
 * @param {Pick<import("./types.js").Frame, "replay">} shell.frame
 * @param {boolean} shell.onScreen
 */
export function scrubber(shell) {
  const { connection, signal } = shell;
  const place = () => shell.frame.replay ?? { position: 0, last: 0, rest: 0 };
  const { last } = place();
  const play = control("Play", icon(ICONS.play));
  const back = control("Previous position", icon(ICONS.back));
  const on = control("Next position", icon(ICONS.on));
  const faster = control("Speed 1×", "1×");
  const slider = element("input", { type: "range", min: "0", max: `${last}`, "aria-label": "Position" });
  const count = element("span", { class: "nbg-count" });
  const attributes = { class: "nbg-scrubber", role: "group", "aria-label": "Replay" };
  const node = element("div", attributes, play, back, slider, on, count, faster);
  for (const step of [back, on]) step.classList.add("nbg-step");
  count.style.minWidth = `${2 * `${last}`.length + 2}ch`;

  let wanted = place().position;
  let speed = SPEEDS[0];
  let seeking = false;
  /** @type {object | null} stands for the playback that is running */
  let playback = null;

  function update() {
    if (!seeking) wanted = place().position;
    slider.valueAsNumber = wanted;
    slider.style.setProperty("--nbg-played", `${last ? wanted / last : 0}`);
    setText(count, `${wanted} / ${last}`);
    const label = playback ? "Pause" : "Play";
    if (play.title === label) return;
    play.title = label;
    play.setAttribute("aria-label", label);
    play.replaceChildren(icon(playback ? ICONS.pause : ICONS.play));
  }

  /**
   * One request is in flight at a time and the newest wins, so a drag never queues up behind the kernel.
   * @param {number} position
   * @param {boolean} [animate]
   */
  async function seek(position, animate = false) {
    wanted = Math.max(0, Math.min(last, position));
    const idle = !seeking;
    seeking = true;
    update();
    if (!idle) return;
    for (let sent = -1; sent !== wanted; ) {
      sent = wanted;
      await connection.send("seek", { position: sent, animate });
    }
    seeking = false;
    update();
  }

  async function toggle() {
    const mine = playback ? null : {};
    playback = mine;
    update();
    if (!mine) return;
    if (wanted === last) await seek(0);
    for (let rest = 0; playback === mine && wanted < last && shell.onScreen && !signal.aborted; ) {
      const stride = rest && speed > 1 ? Math.max(1, Math.round(QUICKEST / rest)) : 1;
      const started = performance.now();
      await seek(wanted + stride, speed === 1);
      rest = place().rest / speed;
      await new Promise((resolve) => setTimeout(resolve, started + rest * stride - performance.now()));
    }
    if (playback === mine) playback = null;
    update();
  }

  /**
   * @param {number} position
   * @param {boolean} [animate]
   */
  function jump(position, animate) {
    playback = null;
    seek(position, animate);
  }

  function changeSpeed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    setText(faster, `${speed}×`);
    for (const name of ["title", "aria-label"]) faster.setAttribute(name, `Speed ${speed}×`);
  }

  /** @param {KeyboardEvent} event */
  function spacePlays(event) {
    if (event.key !== " ") return;
    event.preventDefault();
    toggle();
  }

  slider.addEventListener("keydown", spacePlays, { signal });
  play.addEventListener("click", toggle, { signal });
  back.addEventListener("click", () => jump(wanted - 1), { signal });
  on.addEventListener("click", () => jump(wanted + 1, true), { signal });
  faster.addEventListener("click", changeSpeed, { signal });
  slider.addEventListener("input", () => jump(slider.valueAsNumber), { signal });
  show(node, last > 0);
  return { node, update, jump, toggle };
}
