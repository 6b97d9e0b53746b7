// A widget that takes this one's place for a while: a finished game's review, or a live game from a replay's position.
// Python makes it, and names it in the frame. Here are the buttons that lead there and back.

import { isOver } from "./cards.js";
import { element, ICONS, icon, setText, show } from "./dom.js";
import { giveKeys, reveal } from "./host.js";

/** @typedef {import("./shell.js").Shell} Shell */

const DRAWINGS = {
  review: "M4 4v16h16M8.5 16v-4M13 16V7M17.5 16v-6",
  play: "M7 4v7a4 4 0 0 0 4 4h8M15 10.5l4.5 4.5-4.5 4.5",
};

/**
 * Tab stops at it, since it has no key of its own.
 * @param {Shell} shell
 * @param {string} type the message that it sends
 * @param {string} drawing
 * @param {string} words
 * @param {string} [label]
 */
function tool({ connection, signal }, type, drawing, words, label = words) {
  const attributes = { class: "nbg-tool", type: "button", "data-sends": type, title: label, "aria-label": label };
  const node = element("button", attributes, icon(drawing), element("span", {}, words));
  node.addEventListener("click", () => connection.send(type), { signal });
  return node;
}

/**
 * Shows a child in place of the shell's root, until `signal` is aborted or Python closes the child.
 * @param {Shell} shell
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} returned the root is back, and the keys were in the child
 */
async function embed(shell, id, signal, returned) {
  const { root } = shell;
  const view = await shell.model.widget_manager.create_view(await shell.child(id));
  if (root.matches(":fullscreen")) await document.exitFullscreen();
  if (signal.aborted) return view.remove();
  const holder = element("div", {}, view.el);
  let hasKeys = false;

  // The two change places between two paints, so that the notebook does not jump.
  function swap() {
    const child = holder.querySelector(".nbgames");
    if (!(child instanceof HTMLElement) && root.hidden) {
      root.hidden = false;
      if (hasKeys) returned();
    } else if (child instanceof HTMLElement && !root.hidden) {
      const hadKeys = root.contains(document.activeElement);
      if (!child.style.getPropertyValue("--nbg-room")) {
        child.style.setProperty("--nbg-room", root.style.getPropertyValue("--nbg-room"));
      }
      root.hidden = true;
      if (hadKeys) giveKeys(child);
    }
  }

  // The focus is lost with the element that has it, so it must be known beforehand where it was.
  for (const type of ["focusin", "pointerdown"]) {
    const track = (/** @type {Event} */ event) => {
      hasKeys = event.composedPath().includes(holder);
    };
    document.addEventListener(type, track, { capture: true, signal });
  }
  const changes = new MutationObserver(swap);
  changes.observe(view.el, { childList: true });
  changes.observe(holder, { childList: true });
  root.after(holder);
  swap();
  signal.addEventListener("abort", () => {
    changes.disconnect();
    view.remove();
    holder.replaceChildren();
    holder.remove();
    swap();
  });
}

/** @param {Shell} shell */
function progressBar(shell) {
  const bar = element("progress", { "aria-label": "Moves reviewed" });
  const words = element("span");
  const cancel = tool(shell, "cancel", ICONS.close, "Cancel", "Cancel the review");
  const node = element("div", { class: "nbg-judging" }, words, bar, cancel);

  /** @param {{done: number, total: number | null}} judging */
  function update({ done, total }) {
    setText(words, total ? `Reviewing ${done} / ${total}` : "Reviewing…");
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }
  return { node, cancel, update };
}

/**
 * @param {Shell} shell
 * @param {() => void} changed called when `note` has something else to say
 * @returns the parts of the bar: `back` for its start, and `tools` for among the others
 */
export function childControls(shell, changed) {
  const { root, signal } = shell;
  const canEmbed = Boolean(shell.model.widget_manager?.create_view);
  const { back: backTo } = shell.frame.child;
  const back = tool(shell, "back", ICONS.left, "Back", `Back to the ${backTo}`);
  const review = tool(shell, "review", DRAWINGS.review, "Review");
  const play = tool(shell, "play-from-here", DRAWINGS.play, "Play from here");
  const progress = progressBar(shell);
  let [shownId, embedded, note] = [/** @type {string | null} */ (null), new AbortController(), ""];
  show(back, backTo !== null);

  function returned() {
    const opener = shell.frame.replay ? play : review;
    if (opener.hidden || opener.disabled) return giveKeys(root);
    opener.focus({ preventScroll: true });
    reveal(root);
  }

  /** @param {string | null} id */
  function follow(id) {
    embedded.abort();
    [shownId, embedded] = [id, new AbortController()];
    if (!id) return;
    note = "";
    const ends = AbortSignal.any([signal, embedded.signal]);
    embed(shell, id, ends, returned).catch((error) => {
      if (ends.aborted) return;
      note = `That could not be shown here: ${error.message ?? error}`;
      shell.connection.send("cancel");
      changed();
    });
  }

  function update() {
    const { child, replay } = shell.frame;
    const focus = document.activeElement;
    show(progress.node, child.judging !== null);
    if (child.judging) progress.update(child.judging);
    show(review, canEmbed && child.offersReview && !child.judging);
    show(play, canEmbed && Boolean(replay));
    play.disabled = isOver(shell.frame);
    if (focus === review && child.judging) progress.cancel.focus({ preventScroll: true });
    else if ((focus === review && review.hidden) || (focus === progress.cancel && !child.judging)) {
      root.focus({ preventScroll: true });
    }
    if (canEmbed && child.id !== shownId) follow(child.id);
  }

  return { back, tools: [progress.node, review, play], update, note: () => note };
}
