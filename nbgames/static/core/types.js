// The shapes of what Python sends. Only the type checker reads this file.

/**
 * anywidget's handle on the widget's model.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {() => void} save_changes
 * @property {(content: any) => void} send
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {any} widget_manager
 */

/**
 * What the loader hands to a widget's entry module for each view.
 * @typedef {object} Mount
 * @property {Model} model
 * @property {HTMLElement} el
 * @property {AbortSignal} signal aborted when the view goes
 * @property {Record<string, any>} shared one object for all views of the widget
 */

/** @typedef {{place: any, color: string, label: string}} Mark */

/** @typedef {{kind: string, n: number} & Record<string, any>} Effect */

/**
 * A piece that is to come. Each of its cells has a block: a colour, a label and that one's colour.
 * @typedef {{name: string, cells: number[][], blocks: string[][], sign?: {color: string, points: number[]}}} Piece
 */

/** @typedef {{text: string, figures: string[], shares: (number | null)[], pieces: Piece[], more: number}} Goal */

/**
 * @typedef {object} Frame
 * @property {string} game
 * @property {string} title
 * @property {"playing" | "paused" | "won" | "lost"} status
 * @property {"asked" | "auto" | null} pause
 * @property {"paused" | "over" | null} card the card that lies on the game
 * @property {boolean} running whether Python's timer is set, and so wants a heartbeat
 * @property {boolean} autoplay
 * @property {boolean} thinking whether the agent has been at its answer for a while
 * @property {boolean} lingering whether an agent that was stopped is still running
 * @property {boolean} watching whether this is only a viewer
 * @property {{position: number, last: number, rest: number}} [replay] where a replay stands, and for how many ms
 * @property {boolean} assists whether there is Undo and Hint
 * @property {boolean} canUndo
 * @property {boolean} restarted whether the game before a restart can still be brought back, or downloaded
 * @property {boolean} givenAway whether a download has shown this deal, so that moves count as helped
 * @property {number} moves
 * @property {[string, number] | null} heard the page and the number of the last key, tap or drop that this frame shows
 * @property {{piece: number, pose: number | null, since: number, repeats: boolean} | null} steering
 * @property {Goal | null} goal
 * @property {boolean} puzzle whether the game is played as a puzzle
 * @property {boolean} next whether the end card leads on to another puzzle
 * @property {string} advice what the last hint has to add
 * @property {string} message what the bar says of the last hint
 * @property {{summary: string, line: string, details: string} | null} error
 * @property {Effect[]} effects
 * @property {Mark[]} marks
 * @property {string | null} [flat] a 3D game's flat picture as a data URL, while some view needs it
 * @property {any} picture the game's own data
 */

/**
 * What stands beside the board.
 * @typedef {object} Commentary
 * @property {number} number another one for each run of an agent
 * @property {boolean} ofAgent whether an agent speaks, and not only the game or an observer
 * @property {string | null} note `null` while no decision has had one
 * @property {string} printed
 * @property {import("./values.js").ValueRow[]} [values] the last decision's, once any has had some
 * @property {number} [decision] another one for each decision
 */

export {};
