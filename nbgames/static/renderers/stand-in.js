// The notebook's still of a game, laid on the stage while a WebGL context starts and its shaders are compiled.

import { element } from "../core/dom.js";
import { frameEnd, stillOf } from "../core/host.js";

/** @typedef {import("../core/shell.js").Shell} Shell */

export class StandIn {
  /** @type {HTMLImageElement | undefined} */
  #image;

  /** @param {Shell} shell a game in a box, such as the arcade, has no still, and so no stand-in */
  constructor(shell) {
    const src = stillOf(shell.model.get("_id"));
    const { replay } = shell.frame;
    if (!src || (replay && replay.position < replay.last)) return; // a replay's still shows its end
    this.#image = element("img", { class: "nbg-stand-in", src, alt: "", decoding: "sync" });
    shell.stage.append(this.#image);
    const first = JSON.stringify(shell.frame.picture);
    shell.onFrame(({ picture }) => {
      // A game that has moved on out of sight must not be met with an old position.
      if (this.#image && !shell.onScreen && JSON.stringify(picture) !== first) this.remove();
    });
  }

  /** Settled when it has been painted. The compiler stops the page from painting. */
  async seen() {
    if (!this.#image) return;
    await this.#image.decode().catch(() => {});
    await new Promise(requestAnimationFrame);
    await frameEnd();
  }

  remove() {
    this.#image?.remove();
    this.#image = undefined;
  }
}
