// The arcade's row of cards.

import { element } from "../core/dom.js";
import { guardKeys } from "../core/guard.js";
import { hideStill, reveal, watchRoom } from "../core/host.js";

/** @param {import("../core/types.js").Mount} mount */
export default function arcade({ model, el, signal }) {
  let wanted = ""; // a title, since all games of users' own share one `data-game`

  /** Gives the keys to the game that was chosen here, unless the player has gone elsewhere while it came. */
  function handOver() {
    const box = el.parentElement;
    const game = [...(box?.querySelectorAll(".nbgames") ?? [])].find(
      (root) => root.getAttribute("aria-label") === wanted,
    );
    const focus = document.activeElement;
    if (!(game instanceof HTMLElement) || !(focus === document.body || box?.contains(focus))) return;
    game.focus({ preventScroll: true });
    reveal(game);
  }

  /** @param {{name: string, title: string, cover: string}} game */
  function makeCard({ name, title, cover }) {
    const picture = element("img", { src: `data:image/webp;base64,${cover}`, alt: "", draggable: "false" });
    const card = element("button", { type: "button", "data-name": name }, picture, element("span", {}, title));
    const choose = () => {
      model.set("chosen", name);
      model.save_changes();
      wanted = title;
      card.focus({ preventScroll: true }); // Safari does not, and until the game has come its keys must end here
      handOver();
    };
    card.addEventListener("click", choose, { signal });
    return card;
  }

  const root = element("div", { class: "nbg-arcade", role: "group", "aria-label": "Games" });
  const showChoice = () => {
    for (const card of root.querySelectorAll("button")) {
      card.setAttribute("aria-pressed", `${card.dataset.name === model.get("chosen")}`);
    }
  };
  const showCards = () => {
    root.replaceChildren(...model.get("cards").map(makeCard));
    showChoice();
  };
  model.on("change:chosen", showChoice);
  model.on("change:cards", showCards);
  showCards();
  guardKeys(root, signal);
  hideStill(root, model.get("_id"), signal);
  const shown = (/** @type {Event} */ { target }) =>
    el.parentElement?.contains(/** @type {Node} */ (target)) && handOver();
  document.addEventListener("nbgames:shown", shown, { signal });
  el.append(root);
  watchRoom(root, signal, (room) => {
    const ample = room > 780 && innerWidth >= 560;
    el.parentElement?.setAttribute("data-room", ample ? "ample" : room > 480 ? "some" : "little");
  });
}
