// The picture of a search's node, which Python draws. It always says whose it is, since the tree does not wait for it.

import { KernelConnection } from "../core/connection.js";
import { element, setText, show } from "../core/dom.js";

const NO_KERNEL =
  "The kernel has stopped or restarted. Run the search again to see each node's picture; the tree still works.";

/**
 * One request is in flight at a time, and the newest wins.
 * @param {import("../core/types.js").Model} model
 * @param {AbortSignal} signal
 */
export function makePicture(model, signal) {
  const image = element("img", { draggable: "false" });
  const [caption, words] = [element("span", { class: "nbg-trace-caption" }), element("p", { role: "status" })];
  const node = element("div", { class: "nbg-trace-picture" }, image, caption, words);
  const noKernel = element("p", { class: "nbg-trace-notice", role: "alert" });
  const connection = new KernelConnection(model, signal, { changed: update, pinged() {} });
  /** @type {Map<number, string>} */
  const faults = new Map();
  let [wanted, shown, isAsking] = [0, 0, false];

  const name = (/** @type {number} */ number) => `node ${number.toLocaleString("en")}`;

  /** What stands in the picture's place, if anything does. */
  function excuse() {
    if (faults.has(wanted)) return `This position cannot be drawn. ${faults.get(wanted)}`;
    if (wanted === shown || connection.state === "live") return "";
    if (connection.state === "dead") return `No picture of ${name(wanted)}`;
    return `The kernel is busy, and has yet to draw ${name(wanted)}.`;
  }

  function update() {
    const text = excuse();
    node.setAttribute("aria-busy", `${wanted !== shown && !text}`);
    for (const part of [image, caption]) show(part, shown > 0 && !text);
    image.alt = `Picture of ${name(shown)}`;
    setText(caption, image.alt);
    setText(words, text);
    setText(noKernel, connection.state === "dead" ? NO_KERNEL : "");
  }

  async function ask() {
    isAsking = true;
    while (wanted !== shown && !faults.has(wanted)) {
      const number = wanted;
      const [png] = (await connection.send("picture", { number })).buffers ?? [];
      if (!png) continue; // it cannot be drawn, or the answer was lost with a broken connection
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (png)], { type: "image/png" }));
      shown = number;
      update();
    }
    isAsking = false;
  }

  model.on("msg:custom", ({ type, number, error }) => {
    if (type !== "fault") return;
    faults.set(number, error);
    update();
  });
  signal.addEventListener("abort", () => URL.revokeObjectURL(image.src));

  /** @param {number} number */
  function showNode(number) {
    wanted = number;
    update();
    if (!isAsking) ask();
  }
  return { node, noKernel, showNode };
}
