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
  const queue = [{ at: from, directions: /** @type {Direction[]} */ ([]), squares: [from] }];
  const seen = new Set([String(from)]);
  for (const { at, directions, squares } of queue) {
    if (cellAt(grid, at) === GOAL) return { directions, squares };
    for (const direction of openDirections(grid, at)) {
      const to = step(at, direction);
      if (seen.has(String(to))) continue;
      seen.add(String(to));
      queue.push({ at: to, directions: [...directions, direction], squares: [...squares, to] });
    }
  }
  return null;
}
