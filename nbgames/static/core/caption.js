// A line of text beside some of ipywidgets' own controls. It keeps their keys from the notebook.

import { guardKeys } from "./guard.js";

/** @param {import("./types.js").Mount} mount */
export default function caption({ model, el, signal }) {
  const write = () => {
    el.textContent = model.get("value");
  };
  model.on("change:value", write);
  write();
  el.style.cssText = "align-self: center; min-height: 1px; color: var(--jp-widgets-label-color)";
  const attached = new ResizeObserver(() => {
    if (!el.isConnected || !el.parentElement) return;
    attached.disconnect();
    guardKeys(el.parentElement, signal);
  });
  attached.observe(el);
}
