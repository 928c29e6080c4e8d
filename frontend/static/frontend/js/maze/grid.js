/** Reads a layout's rows. */

import { DIRECTIONS, step } from "../play/grid.js";

/** @import {Direction, Point} from "../play/grid.js" */

export const WALL = "1";
export const GOAL = "2";

/**
 * Everything off the board is wall.
 * @type {(grid: string[], at: Point) => string}
 */
export const cellAt = (grid, [x, y]) => grid[y]?.[x] ?? WALL;

/** @type {(grid: string[], at: Point) => Direction[]} */
export const openDirections = (grid, at) =>
  DIRECTIONS.filter((direction) => cellAt(grid, step(at, direction)) !== WALL);

/**
 * A shortest way to the goal, or null if there is none.
 * @param {string[]} grid
 * @param {Point} from
 * @returns {{directions: Direction[], squares: Point[]} | null} `squares` begins with `from`.
 */
export function shortestWay(grid, from) {
  /** @typedef {{at: Point, by?: Direction, before?: Reached}} Reached */
  /** @type {Reached[]} */
  const queue = [{ at: from }];
  const seen = new Set([String(from)]);
  for (const here of queue) {
    if (cellAt(grid, here.at) === GOAL) {
      const way = [here];
      for (let back = here.before; back; back = back.before) way.unshift(back);
      return { directions: way.flatMap(({ by }) => by ?? []), squares: way.map(({ at }) => at) };
    }
    for (const by of openDirections(grid, here.at)) {
      const at = step(here.at, by);
      if (seen.has(String(at))) continue;
      seen.add(String(at));
      queue.push({ at, by, before: here });
    }
  }
  return null;
}
