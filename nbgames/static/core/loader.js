// The `_esm` of every widget. anywidget loads it from a blob URL, where relative imports do not resolve, so the
// real modules arrive as text in the `_modules` trait and are linked here, once a page.

/** @typedef {import("./types.js").Model} Model */

/**
 * @param {[string, string, string][]} modules each one's name, hash and text, after those that it imports
 * @returns {Promise<any>} the last one
 */
function link(modules) {
  const page = /** @type {{nbgamesModules?: Map<string, string>}} */ (globalThis);
  page.nbgamesModules ??= new Map();
  /** @type {Record<string, string>} */
  const urls = {};
  let url = "";
  for (const [name, hash, text] of modules) {
    const linked = () => text.replace(/from "nbgames\/([\w/-]+\.js)";/g, (_, file) => `from "${urls[file]}";`);
    url = page.nbgamesModules.get(hash) ?? URL.createObjectURL(new Blob([linked()], { type: "text/javascript" }));
    page.nbgamesModules.set(hash, url);
    urls[name] = url;
  }
  return import(url);
}

// This module is evaluated once for each widget, so all views of one widget get the same object.
const shared = {};

export default {
  /** @param {{model: Model, el: HTMLElement, signal: AbortSignal}} view */
  async render({ model, el, signal }) {
    try {
      const entry = await link(model.get("_modules"));
      if (!signal.aborted) await entry.default({ model, el, signal, shared });
    } catch (error) {
      if (signal.aborted) return;
      el.append(`This game could not be shown: ${error}`);
      throw error;
    }
  },
};
