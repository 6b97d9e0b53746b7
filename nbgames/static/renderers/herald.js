// Runs in the page before a scene's widgets arrive, for hosts that load pythreejs's code with RequireJS.

const page = /** @type {any} */ (globalThis);
const config = page.requirejs?.s?.contexts._.config;

/**
 * RequireJS tells only the first who asks for a module that its dependency has failed. The next would wait for ever,
 * with all the kernel's messages behind it. An empty module fails each widget at once, and the flat picture plays.
 * @param {Event} event
 */
function giveUp({ target }) {
  if (!(target instanceof HTMLScriptElement) || target.dataset.requiremodule !== "three") return;
  page.requirejs.undef("jupyter-threejs");
  page.define("jupyter-threejs", {});
}

if (config && !page.nbgamesHeralded) {
  page.nbgamesHeralded = true;
  // VS Code gives this path only to a kernel's first page, so a notebook that is opened again lacks it.
  config.paths.three ??= "nbextensions/jupyter-threejs/three";
  document.addEventListener("error", giveUp, true);
}

export default {};
