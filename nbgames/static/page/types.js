// The data of a published page, as widgets/export makes it. A list of steps gives each number as the step from the last.

/**
 * @typedef {object} FilmData
 * @property {number} scale pixels to a unit of `boxes`
 * @property {number[]} columns where the picture is cut, in pixels, with both of its edges
 * @property {number[]} rows
 * @property {number} side the pixels of a patch's square, on a sheet that has its full resolution
 * @property {number} perSheet
 * @property {[number[], number[]][]} frames for each scene, the steps to the spots that change, and their patches
 */

/** @typedef {["box" | "line" | "polygon", [number, number][], number]} Outline with a box's radius or a line's width */
/** @typedef {[number, number, number, number, Outline[]?, boolean?]} Spot a box, any outlines, and if those are solid */
/** @typedef {[number[], number[]]} Marks the steps to the numbers of their `boxes`, and the numbers of their `styles` */

/**
 * What is said at one position. The optional fields are those of the move that begins there.
 * @typedef {object} Scene
 * @property {number} ms
 * @property {string} score empty where an own game has no points
 * @property {string} goal
 * @property {string} standing how the game has ended, or whose turn it is
 * @property {string} caption an own game's, which its picture shows too
 * @property {string} note
 * @property {string} [move]
 * @property {string} [points]
 * @property {Marks} [marks]
 * @property {import("../core/values.js").ValueRow[]} [values]
 * @property {Marks[]} [aims] what each line of the values aims at
 * @property {import("../core/types.js").Verdict} [verdict]
 */

/**
 * @typedef {object} PageData
 * @property {FilmData} film
 * @property {Spot[]} boxes
 * @property {[string, string][]} styles a colour and a label
 * @property {Scene[]} scenes
 * @property {number[]} starts the scene in which each move begins
 * @property {number} skipped the game's moves before the first of these
 * @property {import("../review/chart.js").ReviewData | null} review
 */

export {};
