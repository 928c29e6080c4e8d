/** Reads a layout's rows. */

/** @import {Point} from "./state.js" */
/** @typedef {"north" | "east" | "south" | "west"} Direction */

export const WALL = "1";
export const GOAL = "2";

/** @type {Record<Direction, Point>} */
const OFFSETS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
export const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(OFFSETS));

/** @type {(from: Point, direction: Direction) => Point} */
export const step = ([x, y], direction) => [x + OFFSETS[direction][0], y + OFFSETS[direction][1]];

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
