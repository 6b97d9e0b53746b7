// What a published page says beside the board about the position that is shown.

import { element, setText, show } from "../core/dom.js";
import { valueList } from "../core/values.js";
import { verdictBox } from "../review/verdict.js";

/**
 * Each part is there for the whole game or not at all, so that nothing jumps from move to move.
 * @param {import("./types.js").PageData} data
 * @param {(line: number | null) => void} onPoint told which line of the values is pointed at
 */
export function facts({ scenes, review }, onPoint) {
  const score = element("dd");
  const ending = element("strong", { class: "nbg-page-ending" });
  const figures = element("dl", {}, element("dt", {}, "Score"), score);
  const caption = element("span", { class: "nbg-page-caption", dir: "auto" });
  const goal = element("p", { class: "nbg-page-goal" });
  const verdict = verdictBox();
  const standing = element("div", { class: "nbg-page-standing" }, element("div", {}, figures, caption, ending), goal);
  const values = valueList(undefined, onPoint);
  const note = element("p", { class: "nbg-page-note", dir: "auto", tabindex: "0" });
  const agent = element("section", { class: "nbg-page-agent" }, element("h2", {}, "Agent"), values.node, note);
  const [hasValues, hasNotes] = [scenes.some((scene) => scene.values), scenes.some((scene) => scene.note)];
  show(
    figures,
    scenes.some((scene) => scene.score),
  );
  show(values.node, hasValues);
  show(note, hasNotes);
  show(agent, hasValues || hasNotes);
  show(verdict.node, review !== null);

  /**
   * @param {number} index
   * @param {number} begun the scene in which the move that is under way began
   */
  function update(index, begun) {
    const [scene, move] = [scenes[index], scenes[begun]];
    setText(score, scene.score || "0");
    setText(ending, scene.standing);
    setText(caption, scene.caption);
    setText(goal, scene.goal);
    verdict.update(move.verdict ?? { number: null, words: "", legend: [] });
    values.update(move.values ?? [], index);
    if (note.textContent !== scene.note) note.scrollTop = 0;
    setText(note, scene.note);
  }
  return { standing, verdict: verdict.node, agent, update };
}
