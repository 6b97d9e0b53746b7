// When a game may sound. Python names the sounds, and tunes.js has their notes.

import { pluck, TUNES } from "./tunes.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** The class of an element around games. A key or a click anywhere in it counts as touching each of them. */
const SCOPE = ".nbg-sound-scope";

/** One for the page, since browsers allow only a few. @type {AudioContext | undefined} */
let audio;

/** Gets ready to sound. Browsers allow that only after a key or a click. */
export function wakeAudio() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  // Besides "suspended" there is Safari's "interrupted", after a call or a locked screen.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * Plays one of the `TUNES`, if the audio is awake.
 * @param {string} name
 * @param {Record<string, any>} [details] the tune's, and `after` how many seconds it starts
 */
export function play(name, details = {}) {
  if (audio?.state !== "running") return;
  for (const note of TUNES[name](details)) pluck(audio, details.after ?? 0, note);
}

/**
 * Plays the sounds that Python sends, in the view that the player touched last.
 * @param {Shell} shell
 * @param {(name: string) => boolean} [allows] whether this game may make a sound now
 */
export function addSound(shell, allows = () => true) {
  const { root, shared, signal } = shell;
  const wake = () => shared.speaker === shell && shell.model.get("sound") && wakeAudio();
  const touched = (/** @type {Event} */ event) => {
    if (!event.composedPath().includes(root.closest(SCOPE) ?? root)) return;
    shared.speaker = shell;
    wake();
  };
  // A touch counts as a gesture only when the finger lifts.
  for (const type of ["pointerup", "keydown", "keyup"]) {
    document.addEventListener(type, touched, { capture: true, signal });
  }
  shell.onOption("sound", wake);
  shell.onFrame((_, effects) => {
    if (shared.speaker !== shell || !shell.onScreen) return;
    for (const effect of effects) if (effect.kind === "sound" && allows(effect.name)) play(effect.name, effect);
  });
}
