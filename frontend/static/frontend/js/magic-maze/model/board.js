/** The placed tiles, indexed by square. */

import { includes, OPPOSITE, same, step } from "../../play/grid.js";

/** @import { Barrier, Colour, Direction, PlacedTile, Point, Square, State } from "./types.js" */

// Separate malls lie this far apart, from west to east.
const MALL_SPACING = 1000;

/** @param {Point} at */
export const mallOf = (at) => Math.round(at[0] / MALL_SPACING);

class Board {
  /** @type {Map<string, Square>} */
  #squares = new Map();
  /** @type {Map<string, Barrier>} */
  #barriers = new Map();

  /** @param {PlacedTile[]} tiles */
  constructor(tiles) {
    this.squares = tiles.flatMap((tile) => tile.squares);
    this.barriers = tiles.flatMap((tile) => tile.barriers);
    for (const square of this.squares) this.#squares.set(`${square.at}`, square);
    for (const barrier of this.barriers) {
      const { at, side } = barrier;
      this.#barriers.set(`${at},${side}`, barrier);
      this.#barriers.set(`${step(at, side)},${OPPOSITE[side]}`, barrier);
    }
  }

  /** @param {Point} at */
  square(at) {
    return this.#squares.get(`${at}`);
  }

  /**
   * @param {Point} at
   * @param {Direction} side
   */
  barrier(at, side) {
    return this.#barriers.get(`${at},${side}`);
  }

  /**
   * The square that connects to this one, barriers and heroes aside.
   * @param {Point} at
   * @param {Direction} way
   */
  neighbour(at, way) {
    if (!this.square(at)?.open.includes(way)) return undefined;
    const other = this.square(step(at, way));
    return other?.open.includes(OPPOSITE[way]) ? other.at : undefined;
  }

  /** @param {Square["kind"]} kind */
  allOf(kind) {
    return this.squares.filter((square) => square.kind === kind);
  }
}

/** @type {WeakMap<PlacedTile[], Board>} */
const boards = new WeakMap();

/** @param {Pick<State, "tiles">} state */
export function boardOf({ tiles }) {
  const board = boards.get(tiles) ?? new Board(tiles);
  boards.set(tiles, board);
  return board;
}

/**
 * @param {Pick<State, "tiles" | "live_doors">} state
 * @param {Square} square
 * @returns {"live" | "joined" | "dead" | undefined} Nothing for a square with no door.
 */
export function doorStatus(state, { at, door }) {
  if (!door) return undefined;
  if (door.way === "in" || boardOf(state).neighbour(at, door.side)) return "joined";
  return includes(state.live_doors, at) ? "live" : "dead";
}

/** @type {(state: State, at: Point) => boolean} Whether a hero stands there. */
export function isTaken({ heroes }, at) {
  return Object.values(heroes).some((square) => same(square, at));
}

/**
 * Whether a square has done what it does: an item taken, an hourglass used, a vortex shut down.
 * @param {Pick<State, "taken" | "spent" | "alarm"> & {rules: {vortex_after_alarm?: boolean}}} state
 * @param {Square} square
 */
export function isUsedUp(state, { at, kind, colour }) {
  if (kind === "item") return !!colour && state.taken.includes(colour);
  if (kind === "vortex") return state.alarm && !state.rules.vortex_after_alarm;
  return includes(state.spent, at);
}

/**
 * @param {State} state
 * @param {Square["kind"]} kind
 */
export function unusedSquares(state, kind) {
  return boardOf(state)
    .allOf(kind)
    .filter((square) => !isUsedUp(state, square));
}

/**
 * The squares that a hero is after: their item before the alarm, and their exits after it.
 * @param {State} state
 * @param {Colour} hero
 * @param {"item" | "exit"} [kind]
 */
export function goalsOf(state, hero, kind = state.alarm ? "exit" : "item") {
  const { wants, other_colours, shared_exit } = state.rules;
  /** @param {Square} square */
  const suits = ({ colour }) => (other_colours ? colour !== hero : colour === wants[hero]);
  return boardOf(state)
    .allOf(kind)
    .filter((square) => suits(square) || (kind === "exit" && shared_exit));
}

/** @type {typeof goalsOf} Without an item that is taken, or an exit that has served. */
export function openGoalsOf(state, hero, kind) {
  return goalsOf(state, hero, kind).filter((goal) => !isUsedUp(state, goal));
}
