// Small helpers for building the page. Text is only ever set as text, never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * A line drawing on a 24 x 24 grid in the colour of the text, so that no font decides how it looks.
 * @param {string} path
 */
export function icon(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("class", "nbg-icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}

/**
 * A button that Tab passes over, so that one Tab leaves the game. Each such button has a key of its own.
 * @param {string} className
 * @param {string} label
 * @param {(Node | string)[]} children
 */
export function button(className, label, ...children) {
  return element("button", { class: className, type: "button", tabindex: "-1", "aria-label": label }, ...children);
}

/**
 * Sets a text only if it differs, which spares the browser a layout.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {HTMLElement} node
 * @param {boolean} shown
 */
export function show(node, shown) {
  if (node.hidden === shown) node.hidden = !shown;
}

/** The drawings of the actions that have buttons. */
export const ICONS = {
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  rotate: "M19.5 13.5a7.6 7.6 0 1 1-2-6.9L20 9M20 4v5h-5",
  rotate_ccw: "M4.5 13.5a7.6 7.6 0 1 0 2-6.9L4 9M4 4v5h5",
  soft_drop: "M12 5v14M6 13l6 6 6-6",
  hard_drop: "M12 3v13M6 10l6 6 6-6M5 21h14",
  pause: "M9 5v14M15 5v14",
  stop: "M6.5 6.5h11v11h-11z",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  notes: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5",
  restart: "M6 5v14M19 5l-9 7 9 7z",
  undo: "M9 5L4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 5.7 0 0 1 12 0c0 3.5-3.5 4.5-3.5 6.5z",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v5h16v-5",
  fullscreen: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
};
