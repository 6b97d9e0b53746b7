// The unseen part of `side_by_side`, which hides its still while the row is in the page.

import { hideStill } from "../core/host.js";

/** @param {import("../core/types.js").Mount} mount */
export default function row({ model, el, signal }) {
  hideStill(el, model.get("_id"), signal);
}
