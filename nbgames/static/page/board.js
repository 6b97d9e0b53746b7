// A published page's board: Python's pictures, put together from their patches, with marks on top.

import { element } from "../core/dom.js";

const LONGEST_LABEL = 9; // characters, as in a flat picture
const SHADE = "#10131c";

/**
 * @param {number[]} steps
 * @returns {number[]} the numbers that they lead to
 */
function sums(steps) {
  let sum = 0;
  return steps.map((step) => {
    sum += step;
    return sum;
  });
}

/**
 * @param {number} width
 * @param {number} height
 */
function newPen(width, height) {
  const canvas = element("canvas", { width: `${width}`, height: `${height}` });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {import("./types.js").FilmData} film
 * @param {ImageBitmap[]} sheets
 * @returns {(frame: number) => HTMLCanvasElement} it gives one canvas each time, with that frame on it
 */
function projector({ columns, rows, side, perSheet, frames }, sheets) {
  const across = columns.length - 1;
  const pen = newPen(columns[across], rows[rows.length - 1]);
  const spots = frames.map(([steps]) => sums(steps));
  const wanted = new Int32Array(across * (rows.length - 1));
  const drawn = new Int32Array(wanted.length).fill(-1);
  const zoom = sheets[0].width / side;
  pen.imageSmoothingEnabled = false; // or a patch would take colour from its neighbours on the sheet
  let reached = -1;

  return (frame) => {
    for (let next = frame < reached ? 0 : reached + 1; next <= frame; next++) {
      for (let at = 0; at < spots[next].length; at++) wanted[spots[next][at]] = frames[next][1][at];
    }
    reached = frame;
    wanted.forEach((patch, spot) => {
      if (drawn[spot] === patch) return;
      const [row, column] = [Math.floor(spot / across), spot % across];
      const [x, y] = [columns[column], rows[row]];
      const [width, height] = [columns[column + 1] - x, rows[row + 1] - y];
      const [sheet, top] = [sheets[Math.floor(patch / perSheet)], (patch % perSheet) * side];
      pen.drawImage(sheet, 0, top * zoom, width * zoom, height * zoom, x, y, width, height);
    });
    drawn.set(wanted);
    return pen.canvas;
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./types.js").Outline} outline
 */
function trace(pen, [kind, points, size]) {
  pen.beginPath();
  if (kind === "box") {
    const [[left, top], [right, bottom]] = points;
    pen.roundRect(left, top, right - left, bottom - top, size);
  } else for (const point of points) pen.lineTo(...point);
  if (kind === "polygon") pen.closePath();
}

/**
 * A frame around each outline or else the box, a veil on the last, and the label. A solid mark has a dark edge.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./types.js").Spot} spot
 * @param {[string, string]} style
 */
function drawMark(pen, [x, y, width, height, outlines, isSolid], [color, label]) {
  const side = outlines ? Math.min(width, height) : height;
  const line = isSolid ? 1.5 : Math.max(1.5, outlines ? Math.min(4, side / 11) : side / 16);
  /** @type {[number, number][]} */
  const corners = [
    [x + line / 2, y + line / 2],
    [x + width - line / 2, y + height - line / 2],
  ];
  const shapes = outlines ?? [["box", corners, height / 8]];
  Object.assign(pen, { fillStyle: isSolid ? color : `${color}70`, strokeStyle: isSolid ? SHADE : color });
  for (const shape of shapes) {
    const isLine = shape[0] === "line";
    trace(pen, shape);
    pen.lineWidth = isLine ? Math.max(line, shape[2]) : line;
    if (!isLine && shape === shapes.at(-1)) pen.fill();
    pen.stroke();
  }
  if (!label) return;
  const letters = [...label];
  const size = isSolid
    ? Math.min(0.72 * height, Math.max(0.3 * height, (1.4 * width) / letters.length))
    : side * Math.max(0.26, Math.min(0.5, 1.4 / letters.length));
  const shown = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : label;
  pen.font = `800 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: SHADE, lineWidth: size / 4 });
  pen.strokeText(shown, x + width / 2, y + height / 2, width - 3 * line);
  pen.fillText(shown, x + width / 2, y + height / 2, width - 3 * line);
}

/**
 * @param {import("./types.js").PageData} data
 * @param {ImageBitmap[]} sheets
 */
export function board({ film, boxes, styles }, sheets) {
  const project = projector(film, sheets);
  const { width, height } = project(0);
  const pen = newPen(width, height);
  pen.scale(film.scale, film.scale);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
  pen.canvas.setAttribute("role", "img");

  /**
   * @param {number} frame
   * @param {import("./types.js").Marks} [marks]
   */
  function draw(frame, [steps, looks] = [[], []]) {
    pen.drawImage(project(frame), 0, 0, width / film.scale, height / film.scale);
    for (const [at, box] of sums(steps).entries()) drawMark(pen, boxes[box], styles[looks[at]]);
  }
  return { node: pen.canvas, draw };
}
