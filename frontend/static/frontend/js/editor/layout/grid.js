/** Changes to a layout. */

import { cellAt, GOAL, WALL } from "../../maze/grid.js";
import { same } from "../../play/grid.js";

/** @import { Point } from "../../magic-maze/model/types.js" */
/** @import { Layout } from "../types.js" */

export const PATH = "0";

/**
 * The goal and the start move only by their own brushes, so that no stroke wipes them out.
 * @param {Layout} layout
 * @param {Point} at
 * @param {string} brush "wall", "path", "goal" or "start"
 */
export function paint(layout, at, brush) {
  if (cellAt(layout.grid, at) === GOAL) return;
  if (same(at, layout.start)) {
    if (brush === "start") layout.start = null;
    return;
  }
  if (brush === "start") layout.start = at;
  const [[x, y], cell] = [at, { wall: WALL, goal: GOAL }[brush] ?? PATH];
  layout.grid = layout.grid
    .map((row) => (cell === GOAL ? row.replaceAll(GOAL, PATH) : row))
    .map((row, index) => (index === y ? row.slice(0, x) + cell + row.slice(x + 1) : row));
}

/**
 * Grows or cuts to the east and south. What is added is wall, to be dug.
 * @type {(layout: Layout, width: number, height: number) => void}
 */
export function resize(layout, width, height) {
  layout.grid = Array.from({ length: height }, (_, y) =>
    (layout.grid[y] ?? "").padEnd(width, WALL).slice(0, width),
  );
  if (layout.start && (layout.start[0] >= width || layout.start[1] >= height)) layout.start = null;
}
