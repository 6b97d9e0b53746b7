// Runs in the page: runs the notebook's cell again, and notes the end of the frame that first shows each stage of a start.

/** @typedef {"picture" | "playable" | "real"} Stage */

/** @type {() => void} */
let onDrawing = () => {};
const clear = WebGL2RenderingContext.prototype.clear;
WebGL2RenderingContext.prototype.clear = function (mask) {
  if (/** @type {HTMLCanvasElement} */ (this.canvas).isConnected) onDrawing();
  clear.call(this, mask);
};

/** @returns {Promise<void>} A message that is posted during a frame arrives once that frame is laid out and painted. */
function painted() {
  return new Promise((resolve) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve();
      port2.postMessage(null);
    }),
  );
}

/**
 * The address of the flat picture that can be seen in an output, if any.
 * @param {Element} output
 */
function flatPicture(output) {
  return [...output.querySelectorAll("img")].find(
    (image) => image.naturalWidth > 0 && image.checkVisibility({ visibilityProperty: true }),
  )?.src;
}

/**
 * Makes a move in a 3D game, if it takes one yet.
 * @param {Element} output
 * @returns {(() => boolean) | undefined} whether the page has Python's answer, which changes the score or the tray
 */
function makeMove(output) {
  const root = output.querySelector(".nbgames");
  const words = root?.querySelector(".bd-figures, .tt-figures, .fm-tray");
  if (!root || !words) return undefined;
  const before = words.textContent;
  if (words.matches(".fm-tray")) {
    const tile = root.querySelector(".fm-spot:enabled");
    if (!(tile instanceof HTMLElement)) return undefined;
    tile.click();
  } else {
    for (const type of ["keydown", "keyup"]) {
      root.dispatchEvent(new KeyboardEvent(type, { key: " ", code: "Space", bubbles: true, cancelable: true }));
    }
  }
  return () => words.textContent !== before;
}

/**
 * @param {Stage[]} stages those to wait for; for "playable", a move is made as soon as the game shows a picture
 * @returns {Promise<Partial<Record<Stage, number>>>} milliseconds
 */
async function timeStart(stages) {
  const selector = ".jp-Notebook .jp-OutputArea-child";
  const old = new Set(document.querySelectorAll(selector));
  /** @type {Partial<Record<Stage, number>>} */
  const times = {};
  /** @type {(() => boolean) | undefined} */
  let answered;
  /** @type {string | undefined} */
  let flatBefore;
  let redrawn = false;
  onDrawing = () => {
    redrawn ||= Boolean(answered?.());
  };
  const began = performance.now();
  /** @type {any} */ (window).jupyterapp.commands.execute("notebook:run-cell");
  while (stages.some((stage) => !times[stage])) {
    await painted();
    const now = performance.now() - began;
    for (const output of document.querySelectorAll(selector)) {
      if (old.has(output)) continue;
      const [real, flat] = [output.querySelector("[data-drawn]"), flatPicture(output)];
      if (!real && !flat) continue;
      times.picture ??= now;
      if (real) times.real ??= now;
      if (!answered?.()) flatBefore = flat;
      else if (real ? redrawn : flat !== flatBefore) times.playable ??= now;
      if (stages.includes("playable")) answered ??= makeMove(output);
    }
  }
  return times;
}

Object.assign(window, { timeStart });
