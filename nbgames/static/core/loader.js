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

/**
 * On a page so busy that anywidget needs over 2 s to start a widget, it rejects every message to it, for good.
 * This goes round it, and asks for the state that was missed.
 * @param {any} model the widget manager's own
 */
function hearAfterSlowStart(model) {
  model._handle_comm_msg({ content: { data: {} } }).catch(() => {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(model))._handle_comm_msg;
    model.comm.on_msg(plain.bind(model));
    model.comm.send({ method: "request_state" });
  });
}

/**
 * A kernel that idles in a GUI's event loop leaves it only for a message to its main shell, so Python asks for one.
 * @param {any} model the widget manager's own
 */
function answerKnocks(model) {
  model.on("msg:custom", (/** @type {{type?: string}} */ { type }) => {
    if (type !== "knock") return;
    const { kernel } = model.widget_manager;
    // Neither message does anything. A widget's may go to a subshell.
    if (kernel?.supportsSubshells) kernel.requestIsComplete({ code: "" }).catch(() => {});
    else model.comm.send({ method: "custom" });
  });
}

/** @param {Model} handle */
async function keepInTouch(handle) {
  const model = await handle.widget_manager.get_model(handle.get("_id"));
  answerKnocks(model);
  hearAfterSlowStart(model);
}

// This module is evaluated once for each widget, so all views of one widget get the same object.
const shared = {};
let isFirstView = true;

export default {
  /** @param {{model: Model, el: HTMLElement, signal: AbortSignal}} view */
  async render({ model, el, signal }) {
    if (isFirstView) keepInTouch(model).catch(() => {}); // not every host has a widget manager
    isFirstView = false;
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
