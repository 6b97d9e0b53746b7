// Runs in the page: the time from an input to the end of the frame that draws its answer.

/** @type {((ms: number) => void) | null} */
let finish = null;
/** @type {Promise<number>} */
let lap = Promise.resolve(0);
let began = 0;
let inFrame = false;

const requestFrame = window.requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) =>
  requestFrame((now) => {
    inFrame = true;
    try {
      callback(now);
    } finally {
      inFrame = false;
    }
  });

/** @param {number} at */
function start(at) {
  began = at;
  lap = new Promise((resolve) => {
    finish = resolve;
  });
}

// A message that is posted during a frame arrives once the page has laid that frame out and painted it.
function drawn() {
  const resolve = finish;
  if (!resolve) return;
  finish = null;
  const afterFrame = () => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now() - began);
    port2.postMessage(null);
  };
  if (inFrame) afterFrame();
  else requestFrame(afterFrame);
}

// three.js clears before each drawing. ipycanvas copies a finished batch to the canvas in the page, as the echo does.
/** @type {[any, string][]} */
const drawings = [
  [WebGL2RenderingContext.prototype, "clear"],
  [CanvasRenderingContext2D.prototype, "drawImage"],
];
for (const [prototype, name] of drawings) {
  const call = prototype[name];
  prototype[name] = function (/** @type {unknown[]} */ ...all) {
    // In a race, the keys are those of the last board.
    if (this.canvas.isConnected && !this.canvas.closest(".nbg-lanes > :not(:last-child)")) drawn();
    return call.apply(this, all);
  };
}
for (const type of ["keydown", "pointerdown", "pointermove"]) {
  window.addEventListener(type, (event) => start(event.timeStamp), { capture: true });
}

Object.assign(window, { stopwatch: { lap: () => lap } });
