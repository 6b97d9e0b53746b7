// The short, quiet sounds of all games, synthesised with WebAudio.

/**
 * A plucked note. Its pitch is in semitones from middle C, and slides by `bend` while it sounds. Times are in seconds.
 * @typedef {[pitch: number, start: number, length: number, volume: number, bend?: number]} Note
 */

const MIDDLE_C = 261.63;
const PENTATONIC = [0, 2, 4, 7, 9];
const LONGEST_RUN = 7;

/** The pitch of a step of the scale, on which any notes go well together. @type {(step: number) => number} */
const scale = (step) => 12 + 12 * Math.floor(step / 5) + PENTATONIC[step % 5];

/** @type {(pitches: number[], gap: number, length: number, volume: number) => Note[]} */
const run = (pitches, gap, length, volume) => pitches.map((pitch, index) => [pitch, gap * index, length, volume]);

/** @type {Record<string, (details: Record<string, any>) => Note[]>} */
export const TUNES = {
  lock: () => [
    [-10, 0, 0.09, 0.09],
    [14, 0, 0.03, 0.02],
  ],
  turn: () => [[12, 0, 0.06, 0.04, 5]],
  hold: () => run([14, 7], 0.05, 0.12, 0.05),
  // More rows make a longer run.
  rows: ({ count = 1 }) =>
    run([12, 19, 24, 28, 31, 36].slice(0, 2 + Math.min(count, 4)), 0.05, 0.3 + 0.05 * Math.min(count, 4), 0.055),
  garbage: () => [0, 0.07].map((start) => [-9, start, 0.16, 0.11, -6]),
  // Each further merge of a move is higher.
  merge: ({ chain = 1 }) => [
    [scale(Math.min(chain, LONGEST_RUN)) - 5, 0, 0.07, 0.07, 5],
    [scale(Math.min(chain, LONGEST_RUN)), 0.04, 0.25, 0.05],
  ],
  smash: () => [
    [0, 0, 0.16, 0.11, -17],
    [25, 0, 0.06, 0.04, -12],
  ],
  shuffle: () => run([12, 19, 14, 21, 16], 0.04, 0.07, 0.05),
  // Two hard, clashing pitches make the click of a tile.
  pick: () => [
    [19, 0, 0.05, 0.08, -3],
    [32, 0, 0.03, 0.04],
  ],
  triple: () => run([19, 24, 28], 0.06, 0.4, 0.055),
  refuse: () => [0, 0.09].map((start) => [-5, start, 0.09, 0.07, -2]),
  hurry: () => run([21, 21], 0.14, 0.12, 0.055),
  // A note for each letter. Each round of a chain starts higher.
  word: ({ length = 3, chain = 1 }) =>
    Array.from({ length: Math.min(length, LONGEST_RUN) }, (_, index) => {
      return [scale(index + 2 * Math.min(chain - 1, 3)), 0.04 + 0.055 * index, 0.35, 0.045];
    }),
  miss: () => run([3, 0], 0.14, 0.3, 0.04),
  level: () => run([7, 12, 16, 19, 24], 0.08, 0.7, 0.04),
  count: () => [[7, 0, 0.3, 0.09]],
  go: () => run([19, 24], 0, 0.7, 0.06),
  won: () => run([12, 16, 19, 24, 19, 24, 28], 0.11, 0.8, 0.045),
  end: () => run([7, 3, 0, -5], 0.17, 0.7, 0.055),
};

/**
 * @param {BaseAudioContext} context
 * @param {number} after seconds from now
 * @param {Note} note
 */
export function pluck(context, after, [pitch, start, length, volume, bend]) {
  const at = context.currentTime + after + start;
  const hertz = (/** @type {number} */ semitones) => MIDDLE_C * 2 ** (semitones / 12);
  const tone = context.createOscillator();
  const envelope = context.createGain();
  tone.type = "triangle";
  tone.frequency.setValueAtTime(hertz(pitch), at);
  if (bend) tone.frequency.exponentialRampToValueAtTime(hertz(pitch + bend), at + length);
  envelope.gain.value = 0; // or a note that starts between two samples begins with a click
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(volume, at + 0.006);
  envelope.gain.exponentialRampToValueAtTime(0.0001, at + length);
  tone.connect(envelope).connect(context.destination);
  tone.start(at);
  tone.stop(at + length);
}
