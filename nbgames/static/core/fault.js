// The red box: an error of an agent, an own game or an observer, with the user's own line, and the whole traceback on request.

import { element, setText, show } from "./dom.js";

/**
 * @param {import("./shell.js").Shell} shell
 * @returns {{node: HTMLElement, update: () => void}}
 */
export function faultBox(shell) {
  const { root, signal } = shell;
  const summary = element("strong");
  const text = element("pre", { tabindex: "0" });
  // Tab stops at these two, since they have no keys of their own.
  const [more, dismiss] = ["Traceback", "Dismiss"].map((label) =>
    element("button", { class: "nbg-tool", type: "button" }, label),
  );
  const buttons = element("div", {}, more, dismiss);
  const attributes = { class: "nbg-error", role: "alert", hidden: "", "data-keeps-pause": "" };
  const node = element("div", attributes, summary, text, buttons);
  let open = false;

  function update() {
    const { error } = shell.frame;
    open &&= error !== null;
    if (!error && node.contains(document.activeElement)) root.focus({ preventScroll: true });
    show(node, error !== null);
    if (!error) return;
    setText(summary, error.summary);
    setText(text, open ? error.details : error.line);
    show(text, open || error.line !== "");
    more.setAttribute("aria-expanded", `${open}`);
  }

  function toggle() {
    open = !open;
    update();
    text.scrollTop = text.scrollHeight;
  }

  more.addEventListener("click", toggle, { signal });
  dismiss.addEventListener("click", () => shell.connection.send("dismiss"), { signal });
  return { node, update };
}
