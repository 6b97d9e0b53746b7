// The quiet sounds of Falling Letters, made with WebAudio.

/** @typedef {import("../core/shell.js").Shell} Shell */
/** @typedef {[semitones: number, start: number, length: number, volume: number]} Note */

const MIDDLE_C = 261.63;
const PENTATONIC = [0, 2, 4, 7, 9];
const LONGEST_RUN = 7;

/** One for the page, since browsers allow only a few. @type {AudioContext | undefined} */
let audio;

/** @type {Record<string, (effect: Record<string, any>) => Note[]>} */
const TUNES = {
  lock: () => [
    [-10, 0, 0.09, 0.09],
    [14, 0, 0.03, 0.02],
  ],
  // A note for each letter. Each round of a chain starts higher.
  word: ({ length, chain }) =>
    Array.from({ length: Math.min(length, LONGEST_RUN) }, (_, index) => {
      const step = index + 2 * Math.min(chain - 1, 3);
      return [12 + 12 * Math.floor(step / 5) + PENTATONIC[step % 5], 0.04 + 0.055 * index, 0.35, 0.045];
    }),
  level: () => [7, 12, 16, 19, 24].map((pitch, index) => [pitch, 0.08 * index, 0.7, 0.04]),
  miss: () => [3, 0].map((pitch, index) => [pitch, 0.14 * index, 0.3, 0.04]),
  won: () => [12, 16, 19, 24, 19, 24, 28].map((pitch, index) => [pitch, 0.11 * index, 0.8, 0.045]),
  end: () => [7, 3, 0, -5].map((pitch, index) => [pitch, 0.17 * index, 0.7, 0.055]),
};

/**
 * @param {AudioContext} context
 * @param {number} after seconds from now
 * @param {Note} note
 */
function pluck(context, after, [semitones, start, length, volume]) {
  const at = context.currentTime + after + start;
  const tone = context.createOscillator();
  const envelope = context.createGain();
  tone.type = "triangle";
  tone.frequency.value = MIDDLE_C * 2 ** (semitones / 12);
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(volume, at + 0.006);
  envelope.gain.exponentialRampToValueAtTime(0.0001, at + length);
  tone.connect(envelope).connect(context.destination);
  tone.start(at);
  tone.stop(at + length);
}

/**
 * Plays the sounds that Python sends, in the view that the player touched last.
 * @param {Shell} shell
 */
export function addSound(shell) {
  const touched = () => {
    shell.shared.speaker = shell;
    if (!shell.model.get("sound") || !window.AudioContext) return;
    audio ??= new AudioContext();
    // Besides "suspended" there is Safari's "interrupted", after a call or a locked screen.
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  // A touch counts as a gesture only when the finger lifts.
  for (const type of ["pointerup", "keydown", "keyup"]) {
    shell.root.addEventListener(type, touched, { capture: true, signal: shell.signal });
  }
  shell.onOption("sound", () => shell.shared.speaker === shell && touched());
  shell.onFrame((_, effects) => {
    if (shell.shared.speaker !== shell || audio?.state !== "running" || !shell.onScreen) return;
    // A script can make many moves in one frame: only the last one sounds.
    const sounds = effects.filter((effect) => effect.kind === "sound");
    const lastLock = sounds.map((sound) => sound.name).lastIndexOf("lock");
    for (const sound of sounds.slice(Math.max(0, lastLock))) {
      for (const note of TUNES[sound.name](sound)) pluck(audio, sound.after, note);
    }
  });
}
