// The button that downloads the replay, and in a game without assists the field that names the file after its player.

import { element, ICONS, icon, show } from "./dom.js";
import { downloadWarning } from "./warning.js";

/** @typedef {import("./shell.js").Shell} Shell */

const NOTE_MS = 6000;
const KEEP_URL_MS = 60000; // a browser may read the file only after asking where to put it

/** The name that was typed last on this page, for the next puzzle or round. */
let lastName = "";

/**
 * Without what Windows forbids in a file's name, and without a first dot, which would hide the file.
 * @param {string} text
 */
function fitForFile(text) {
  return text.replace(/[\s\p{Cc}<>:"/\\|?*]+/gu, " ").replace(/^[. ]+|(\.json)?[. ]*$/gi, "");
}

/**
 * @param {HTMLElement} parent
 * @param {DataView} data
 * @param {string} fileName
 */
function saveFile(parent, data, fileName) {
  const href = URL.createObjectURL(new Blob([/** @type {BufferSource} */ (data)], { type: "application/json" }));
  const link = parent.appendChild(element("a", { href, download: fileName, hidden: "" }));
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/**
 * @param {Shell} shell
 * @param {() => void} changed called when `note` has something else to say
 */
export function downloader(shell, changed) {
  const { connection, root, signal } = shell;
  const label = "Download the replay";
  const attributes = { class: "nbg-tool nbg-download", type: "button", title: label, "aria-label": label };
  const node = element("button", attributes, icon(ICONS.download), element("span", {}, "Download"));
  const asText = { type: "text", maxlength: "60", dir: "auto", autocomplete: "off", spellcheck: "false" };
  const name = element("input", { class: "nbg-name", placeholder: "Your name", "aria-label": "Your name", ...asText });
  name.value = lastName;
  const warning = downloadWarning(shell, () => download(true));
  let [note, timer, waiting] = ["", 0, false];

  /** @param {string} words */
  function tell(words) {
    note = words;
    clearTimeout(timer);
    if (words) timer = setTimeout(() => tell(""), NOTE_MS);
    changed();
  }

  /** @param {boolean} warned whether the player has agreed to what it costs */
  async function download(warned) {
    if (waiting) return;
    waiting = true;
    const { buffers, warn } = await connection.send("download", { warned });
    const [data] = buffers;
    waiting = false;
    if (warn) return warning.open();
    if (!data) return; // the red box says why
    if (document.fullscreenElement) await document.exitFullscreen(); // which would hide a host's dialog
    const player = name.hidden ? "" : fitForFile(name.value);
    const fileName = `${player || `${fitForFile(shell.frame.title).toLowerCase().replaceAll(" ", "-")}-replay`}.json`;
    saveFile(root, data, fileName);
    // No page is told whether its file was saved, refused or cancelled.
    tell(`Check that ${fileName} was saved${player || name.hidden ? "" : ". It lacks your name"}`);
  }

  function typed() {
    lastName = name.value;
  }

  /** @param {KeyboardEvent} event */
  function enterDownloads(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.repeat && !event.isComposing) download(false);
  }

  function update() {
    const { assists, watching, status, card } = shell.frame;
    show(node, !watching);
    show(name, !watching && !assists);
    node.toggleAttribute("data-due", !assists && card === "over");
    // It has no key of its own, yet one Tab should leave an ordinary game that is being played.
    const tabIndex = assists && status === "playing" ? -1 : 0;
    if (node.tabIndex !== tabIndex) node.tabIndex = tabIndex;
    if (tabIndex < 0 && node === document.activeElement) root.focus({ preventScroll: true });
  }

  node.addEventListener("click", () => download(false), { signal });
  name.addEventListener("input", typed, { signal });
  name.addEventListener("keydown", enterDownloads, { signal });
  name.addEventListener("focus", () => shell.blurred(), { signal }); // the keys are not the game's now, so it pauses
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { node, name, warning: warning.node, update, note: () => note };
}
