// The arcade's sound switch, and its panel of settings.

import { element, icon, setText, show } from "../core/dom.js";
import { popup } from "./popup.js";

/** @typedef {import("../puzzles/header.js").Header} Header */

const SPEAKER = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";
const SOUND = {
  on: `${SPEAKER}M15.5 9a4.3 4.3 0 0 1 0 6M18.3 6.2a8.3 8.3 0 0 1 0 11.6`,
  off: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
};
const SLIDERS = "M4 7h8M18 7h2M4 17h2M12 17h8M15 4.5a2.5 2.5 0 1 0 .01 0M9 14.5a2.5 2.5 0 1 0 .01 0";
const PREVIEWS = [0, 1, 2, 3, 4, 5];

/** @param {Header} header */
export function soundSwitch({ model, onState }) {
  const node = element("button", { class: "nbg-round", type: "button", role: "switch", "aria-label": "Sound" });
  const [on, off] = [SOUND.on, SOUND.off].map((path) => node.appendChild(element("span", {}, icon(path))));
  let isOn = false;
  onState(({ settings }) => {
    isOn = Boolean(settings.sound);
    node.setAttribute("aria-checked", `${isOn}`);
    node.title = `Sound is ${isOn ? "on" : "off"}`;
    show(on, isOn);
    show(off, !isOn);
  });
  node.addEventListener("mousedown", (event) => event.preventDefault()); // the game keeps the keys, and goes on
  node.addEventListener("click", () => model.send({ do: "set", name: "sound", value: !isOn }));
  return node;
}

/**
 * @param {string} label
 * @param {string} help
 */
function words(label, help) {
  return element("span", {}, element("b", {}, label), " ", element("small", {}, help));
}

/**
 * @param {Header} header
 * @param {string} label
 * @param {string} help
 * @param {(state: any) => unknown} isOn
 * @param {(on: boolean) => void} set
 */
function switchRow({ onState }, label, help, isOn, set) {
  const attributes = { class: "nbg-setting", type: "button", role: "switch" };
  const node = element("button", attributes, words(label, help), element("i"));
  onState((state) => node.setAttribute("aria-checked", `${Boolean(isOn(state))}`));
  node.addEventListener("click", () => set(node.getAttribute("aria-checked") !== "true"));
  return node;
}

/**
 * @param {Header} header
 * @param {(name: string, value: unknown) => void} set
 */
function houseRules(header, set) {
  let game = "";
  const setRule = (/** @type {string} */ rule) => (/** @type {unknown} */ value) => set(`${game}.${rule}`, value);
  const counts = PREVIEWS.map((count) => {
    const node = element("button", { type: "button" }, `${count}`);
    node.addEventListener("click", () => setRule("preview")(count));
    return node;
  });
  const heading = element("strong");
  const node = element(
    "div",
    {},
    heading,
    switchRow(
      header,
      "Ghost",
      "Shows where a piece will land",
      ({ settings }) => settings.rules?.ghost,
      setRule("ghost"),
    ),
    switchRow(header, "Hold", "C puts a piece aside", ({ settings }) => settings.rules?.hold, setRule("hold")),
    element("div", { class: "nbg-setting" }, words("Preview", "How many coming pieces you see")),
    element("div", { class: "nbg-counts", role: "group", "aria-label": "Preview" }, ...counts),
    element("p", {}, "Each set of rules keeps its own game and best score. Puzzles have their own rules."),
  );
  header.onState(({ chosen, title, settings: { rules } }) => {
    game = chosen;
    show(node, rules !== null);
    setText(heading, `House rules of ${title}`);
    for (const count of PREVIEWS) counts[count].setAttribute("aria-pressed", `${count === rules?.preview}`);
  });
  return node;
}

/**
 * @param {Header} header
 * @param {(name: string, value: unknown) => void} set
 */
function seats(header, set) {
  const row = switchRow(
    header,
    "Two people",
    "A friend plays in place of the agent",
    ({ settings }) => settings.twoPeople,
    (on) => set("two_people", on),
  );
  const node = element("div", {}, element("strong", {}, "Games for two"), row);
  header.onState(({ settings }) => show(node, settings.twoPeople !== null));
  return node;
}

/**
 * @param {Header} header
 * @returns {HTMLElement[]} the button, and the panel that it opens
 */
export function settingsPanel(header) {
  /** @type {(name: string, value: unknown) => void} */
  const set = (name, value) => header.model.send({ do: "set", name, value });
  const attributes = { class: "nbg-round", type: "button", "aria-label": "Settings", title: "Settings" };
  const opener = element("button", attributes, icon(SLIDERS));
  const done = element("button", { class: "nbg-done", type: "button" }, "Done");
  const panel = element(
    "div",
    { class: "nbg-settings", role: "dialog", "aria-label": "Settings" },
    houseRules(header, set),
    seats(header, set),
    element("strong", {}, "Picture"),
    switchRow(
      header,
      "Patterns",
      "A letter on each tetromino",
      ({ settings }) => settings.patterns,
      (on) => set("patterns", on),
    ),
    switchRow(
      header,
      "Simple 3D",
      "No shadows, for more speed",
      ({ settings }) => settings.quality === "low",
      (on) => set("quality", on ? "low" : "high"),
    ),
    done,
  );
  popup(header, opener, panel);
  done.addEventListener("click", () => opener.click());
  return [opener, panel];
}
