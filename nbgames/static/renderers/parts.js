// The parts of a scene that Python sends as data and not as pythreejs widgets: templates, and the pictures of textures.

import { element } from "../core/dom.js";

/**
 * What widgets/renderers/three.py sends of a `Template`. Each attribute has its numbers to a vertex, and them in base64.
 * @typedef {object} Template
 * @property {Record<string, [number, string]>} attributes
 * @property {string} index
 * @property {boolean} castShadow
 * @property {boolean} receiveShadow
 */

/** @type {Map<string, Promise<HTMLCanvasElement>>} by URL; drawing an SVG takes longer than a frame */
const pictures = new Map();

/** @param {string} text */
const decoded = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;

/**
 * @param {any} blank a mesh with an empty geometry
 * @param {Template} template
 * @param {any} material
 */
function makeMesh(blank, { attributes, index, castShadow, receiveShadow }, material) {
  // There is no global THREE to take the class from.
  const Attribute = blank.geometry.clone().setFromPoints([]).attributes.position.constructor;
  const geometry = blank.geometry.clone();
  for (const [name, [size, numbers]] of Object.entries(attributes)) {
    geometry.addAttribute(name, new Attribute(decoded(numbers), size));
  }
  geometry.setIndex([...new Uint16Array(decoded(index))]);
  return Object.assign(blank.clone(), { geometry, material, castShadow, receiveShadow });
}

/**
 * The three.js object of each of a renderer's parts, by name.
 * @param {Record<string, any>} models
 * @returns {Record<string, any>}
 */
export function makeParts({ templates, ...models }) {
  const part = (/** @type {[string, any]} */ [name, { obj }]) => {
    const template = templates.get("templates")[name];
    return [name, template ? makeMesh(templates.obj, template, obj) : obj];
  };
  return Object.fromEntries(Object.entries(models).map(part));
}

/** @param {string} src */
async function drawPicture(src) {
  const image = element("img", { src });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  const canvas = Object.assign(element("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0); // or it is lost with the GPU's process
  return canvas;
}

/** @param {any} model a `Picture` of widgets/renderers/three.py */
export async function loadPicture(model) {
  const source = model.get("source");
  if (!pictures.has(source)) pictures.set(source, drawPicture(source));
  Object.assign(model.obj, { image: await pictures.get(source), needsUpdate: true });
}
