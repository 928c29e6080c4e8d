/** Changes to a layout's rows. Each gives new rows. */

import { GOAL, WALL } from "../../maze/grid.js";

/** @import { Point } from "../../magic-maze/model/types.js" */

export const PATH = "0";

/** @type {(grid: string[], at: Point, cell: string) => string[]} A new goal replaces the old. */
export function painted(grid, [x, y], cell) {
  return grid
    .map((row) => (cell === GOAL ? row.replaceAll(GOAL, PATH) : row))
    .map((row, index) => (index === y ? row.slice(0, x) + cell + row.slice(x + 1) : row));
}

/**
 * Grows or cuts to the east and south. What is added is wall, to be dug.
 * @type {(grid: string[], width: number, height: number) => string[]}
 */
export function resized(grid, width, height) {
  return Array.from({ length: height }, (_, y) =>
    (grid[y] ?? "").padEnd(width, WALL).slice(0, width),
  );
}
