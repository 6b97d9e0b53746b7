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
 * Where a replay stands.
 * @typedef {object} Place
 * @property {number} position
 * @property {number} last
 * @property {number} rest the milliseconds for which playback stays here
 * @property {object} [moves] its whole moves
 * @property {number} moves.made
 * @property {number} moves.count
 * @property {number} [moves.skipped] those before its start, if it is a part of a game
 * @property {boolean} [moves.isBegun] whether the next one is under way
 * @property {{position: number, rest: number}} [moves.onward] the next picture of a playback that goes by them
 * @property {{ms: number, total: number}} [time] game time
 * @property {Verdict | null} [verdict] in a review, of the move that is to be made
 */

/**
 * @typedef {object} Verdict
 * @property {number | null} number
 * @property {string} words
 * @property {{name: string, move: string, action: string, color: string, sign: string}[]} legend `action` is a `repr`
 */

/**
 * @typedef {object} Child
 * @property {string | null} id of the widget that has taken this one's place
 * @property {string | null} back what this one has taken the place of: "game", "replay" or "review"
 * @property {boolean} offersReview
 * @property {{done: number, total: number | null} | null} judging the moves of a review that is being made
 */

/**
 * A player of a race.
 * @typedef {object} Lane
 * @property {string} label
 * @property {"person" | "agent" | "replay"} kind
 * @property {number} score
 * @property {"won" | "lost" | "stopped" | "failed" | null} out why it plays no more
 * @property {boolean} isRival whether it is an agent or a replay that people are racing
 * @property {number} incoming the rows of garbage that wait to rise
 */

/**
 * A player of a game for several.
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} color the one that its name stands for
 * @property {string} ink a form of that which can be read on a dark panel
 * @property {string} label who plays it, if that needs saying
 * @property {boolean} isAgent
 */

/**
 * How a game for several stands.
 * @typedef {object} Table
 * @property {Seat[]} seats
 * @property {string | null} player who is to move, or has won
 * @property {string} words
 * @property {boolean} isAgentsTurn whether a seated agent is to move, so that clicks do nothing
 * @property {boolean} isThinking
 * @property {"swap" | "stand_in" | null} offer the action of the second button after the end, or in a pause
 * @property {boolean} hasFailed whether the pause is for an error on an agent's turn
 */

/**
 * @typedef {object} Frame
 * @property {string} game
 * @property {string} title
 * @property {"playing" | "paused" | "won" | "lost" | "tied"} status
 * @property {"asked" | "auto" | null} pause
 * @property {"paused" | "over" | null} card the card that lies on the game
 * @property {boolean} running whether Python's timer is set, and so wants a heartbeat
 * @property {boolean} autoplay
 * @property {boolean} thinking whether the agent has been at its answer for a while
 * @property {boolean} lingering whether an agent that was stopped is still running
 * @property {boolean} watching whether this is only a viewer
 * @property {Place} [replay]
 * @property {Lane} [race]
 * @property {Table} [table]
 * @property {Child} child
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
 * @property {string} [player] whose decision it is, in a game for several
 * @property {string} printed
 * @property {import("./values.js").ValueRow[]} [values] the last decision's, once any has had some
 * @property {number} [decision] another one for each decision
 */

export {};
