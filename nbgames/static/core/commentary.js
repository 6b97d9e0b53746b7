// The panel beside the board with an agent's note and values, and with what an agent, the game or an observer has printed.

import { element, ICONS, icon, setText, show } from "./dom.js";
import { valueList } from "./values.js";

const WIDE = 700; // pixels of width from which the panel stands beside the picture, and not below it

/**
 * @param {string} label
 * @param {(Node | string)[]} children
 */
function tool(label, ...children) {
  return element("button", { class: "nbg-tool", type: "button", title: label, "aria-label": label }, ...children);
}

/**
 * @param {import("./shell.js").Shell} shell
 * @param {() => void} pointed called when one of the values is pointed at
 * @returns {{node: HTMLElement, opener: HTMLElement}} the panel, and the button that brings it back once closed
 */
export function commentary(shell, pointed) {
  const { root, signal } = shell;
  const note = element("p", { class: "nbg-agent-note", tabindex: "0", dir: "auto", "aria-label": "The agent's note" });
  const printed = element("pre", { class: "nbg-agent-printed", tabindex: "0", "aria-label": "Printed text" });
  const closer = tool("Hide the notes", icon(ICONS.close));
  const opener = tool("Show the notes", icon(ICONS.notes), element("span", {}, "Notes"));
  const title = element("strong");
  const head = element("header", {}, title, closer);
  const attributes = { class: "nbg-agent", "aria-label": "Notes", hidden: "", "data-keeps-pause": "" };
  const values = valueList(signal, (line) => {
    if (shell.connection.state === "dead") return;
    if (line !== null) pointed();
    shell.connection.send("value", { decision: commentary()?.decision, line });
    setText(title, line === null ? speaker() : "Before the move");
  });
  const node = element("aside", attributes, head, values.node, note, printed);
  /** @type {number | undefined} */
  let closed;

  function place() {
    const where = root.offsetWidth >= WIDE || root.matches("[data-short]") ? "beside" : "below";
    if (node.hidden) delete root.dataset.agent;
    else if (root.dataset.agent !== where) root.dataset.agent = where;
  }

  /** @type {() => import("./types.js").Commentary | null} */
  const commentary = () => JSON.parse(shell.model.get("_commentary"));

  function speaker() {
    const said = commentary();
    return said?.player ? `Agent for ${said.player}` : said?.ofAgent ? "Agent" : "Printed";
  }

  function update() {
    const said = commentary();
    const open = Boolean(said) && said?.number !== closed;
    if ((open ? opener : node).contains(document.activeElement)) root.focus({ preventScroll: true });
    if (node.hidden === open) {
      show(node, open);
      place();
    }
    show(opener, Boolean(said) && !open);
    if (!said || !open) return;
    show(values.node, said.values !== undefined);
    values.update(said.values ?? [], said.decision);
    if (!values.node.querySelector("[data-pointed]")) setText(title, speaker());
    show(note, said.note !== null);
    setText(note, said.note ?? "");
    show(printed, said.printed !== "");
    if (printed.textContent === said.printed) return;
    const scrolledUp = printed.scrollHeight - printed.scrollTop - printed.clientHeight >= 24;
    const beingRead = scrolledUp && printed.matches(":hover, :focus");
    printed.textContent = said.printed;
    if (!beingRead) printed.scrollTop = printed.scrollHeight;
  }

  function toggle() {
    values.leave();
    closed = node.hidden ? undefined : commentary()?.number;
    update();
  }

  for (const button of [closer, opener]) button.addEventListener("click", toggle, { signal });
  shell.onOption("_commentary", update);
  // Not within the observer's own round, in which another size would be an error.
  shell.onLayout(() => node.hidden || requestAnimationFrame(place));
  return { node, opener };
}
