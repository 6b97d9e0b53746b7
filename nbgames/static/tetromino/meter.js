// In a race, the rows of garbage that wait to rise, as a red meter along the well's left wall.

import { element, show } from "../core/dom.js";
import { wellSize } from "./well.js";

const OUTSIDE = -0.36; // columns, to clear the wall

/** @param {import("./hud.js").Hud} hud */
export function addMeter(hud) {
  const { shell } = hud;
  const attributes = { class: "wl-meter", role: "meter", "aria-label": "Garbage rows waiting", hidden: "" };
  const meter = element("div", attributes);
  const update = () => {
    const { race, picture } = shell.frame;
    const { rows } = wellSize(picture);
    const waiting = Math.min(rows, race?.incoming ?? 0);
    show(meter, waiting > 0 && hud.locate !== null);
    if (waiting === 0 || !hud.locate) return;
    // In perspective the wall leans, and its rows differ in height.
    const [foot, head] = [hud.locate(rows, OUTSIDE), hud.locate(rows - waiting, OUTSIDE)];
    const [across, up] = [head.x - foot.x, foot.y - head.y];
    const height = Math.hypot(across, up);
    meter.style.cssText = `left: ${foot.x}px; top: ${foot.y - height}px; height: ${height}px; --rows: ${waiting}`;
    meter.style.rotate = `${Math.atan2(across, up)}rad`;
    meter.ariaValueMax = `${rows}`;
    meter.ariaValueNow = `${waiting}`;
  };
  hud.node.append(meter);
  hud.onMove(update);
  shell.onFrame(update);
}
