// The layer of a sheet that holds what a player moves. Python draws each stamp once, and a frame says where they go.

/**
 * What widgets/renderers/stamps.py sends. Lengths are in the sheet's units.
 * @typedef {object} Stamps
 * @property {string} sheet
 * @property {number} layer
 * @property {number[][]} slots where each stamp is drawn
 * @property {number} side
 * @property {number} bleed
 * @property {number[][]} placed a stamp's index, x and y
 */

/**
 * The frame, with its stamps in other places.
 * @param {import("../core/types.js").Frame} frame
 * @param {number[][]} placed
 */
export function withStamps(frame, placed) {
  return { ...frame, picture: { ...frame.picture, stamps: { ...frame.picture.stamps, placed } } };
}

/**
 * Keeps `canvas` showing the stamps of `source` in their places.
 * @param {import("../core/shell.js").Shell} shell
 * @param {HTMLCanvasElement} source
 * @param {HTMLCanvasElement} canvas
 * @returns {() => void} draws again, for when `source` has changed
 */
export function placeStamps(shell, source, canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {(Stamps & {scale: number}) | null} */
  let shown = null;

  function draw() {
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (!shown) return;
    const { slots, side, bleed, placed, scale } = shown;
    const margin = Math.ceil(bleed * scale);
    const size = Math.ceil(side * scale) + 2 * margin;
    const pixel = (/** @type {number} */ units) => Math.round(units * scale) - margin;
    for (const [stamp, x, y] of placed) {
      const [left, top] = slots[stamp];
      context.drawImage(source, pixel(left), pixel(top), size, size, pixel(x), pixel(y), size, size);
    }
  }

  shell.onPicture(({ picture: { stamps, sheets } }) => {
    const wanted = { ...stamps, scale: sheets[stamps.sheet].scale };
    if (JSON.stringify(wanted) === JSON.stringify(shown)) return;
    shown = wanted;
    draw();
  });
  return draw;
}
