/** What a lesson's steps can ask for, by the names that `games/modes/tutorial.py` uses. */

/** @import {Colour, Square, State} from "../magic-maze/model/types.js" */

/**
 * @typedef {object} Goal
 * @property {(state: State) => boolean} isMet
 * @property {(square: Square, state: State) => boolean} pointsAt
 */

/** @type {(colour: Colour) => Goal} */
const item = (colour) => ({
  isMet: ({ taken }) => taken.includes(colour),
  pointsAt: (square) => square.kind === "item" && square.colour === colour,
});

/** @type {Record<string, Goal>} */
export const GOALS = {
  "yellow-item": item("yellow"),
  "green-item": item("green"),
  explored: {
    isMet: ({ tiles }) => tiles.length > 1,
    pointsAt: ({ door }) => door?.way === "out",
  },
  "time-square": {
    isMet: ({ spent }) => spent.length > 0,
    pointsAt: ({ kind }) => kind === "time",
  },
  alarm: {
    isMet: ({ alarm }) => alarm,
    pointsAt: ({ kind, colour }, { taken }) => kind === "item" && !taken.some((c) => c === colour),
  },
  escaped: {
    isMet: ({ status }) => status === "won",
    pointsAt: ({ kind, colour }, { heroes }) => kind === "exit" && !!colour && !!heroes[colour],
  },
};
