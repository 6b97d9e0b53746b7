// The key help: a line that follows the keymap, and breaks only between its entries.

import { element, show } from "../core/dom.js";

/** @typedef {import("../core/shell.js").Shell} Shell */

/**
 * A separator at which the line breaks becomes the break, so that none dangles. Call it when the width has changed.
 * @param {HTMLElement} help
 */
export function breakLines(help) {
  const separators = [...help.querySelectorAll("i")];
  const top = (/** @type {Element | null} */ node) => /** @type {HTMLElement} */ (node).offsetTop;
  for (const node of separators) node.removeAttribute("data-break");
  for (const node of separators) {
    node.toggleAttribute("data-break", top(node.nextElementSibling) > top(node.previousElementSibling));
  }
}

/**
 * @param {Shell} shell
 * @param {string} className
 * @param {string} separator
 * @param {() => [string, string][]} entries the keys and the words of each; one with no keys is left out
 */
export function keyHelp(shell, className, separator, entries) {
  const help = element("div", { class: `wl-help ${className}` });
  shell.onOption("keymap", () => {
    const known = entries().filter(([keys]) => keys !== "");
    const parts = known.flatMap((entry) => [element("i", {}, separator), element("span", {}, entry.join(" "))]);
    help.replaceChildren(...parts.slice(1));
    show(help, known.length > 0);
  });
  return help;
}
