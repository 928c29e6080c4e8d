/** The part of a large layout that is on the easel. */

import { find } from "../../dom.js";

/** @import { Point } from "../../magic-maze/model/types.js" */

const CLOSEST_SPAN = 15;

const box = find(document, "#zoom");
const [closeness, ...sliders] = ["closeness", "across", "down"].map((name) =>
  find(box, `[name=${name}]`, HTMLInputElement),
);

/**
 * Fits the controls to a grid, and gives what they choose of it.
 * @param {string[]} grid
 */
export function viewOf(grid) {
  const sides = [grid[0].length, grid.length];
  const whole = Math.max(...sides);
  box.hidden = whole <= CLOSEST_SPAN;
  const span = box.hidden
    ? whole
    : Math.round(whole * (CLOSEST_SPAN / whole) ** closeness.valueAsNumber);
  const [left, top] = sides.map((side, axis) => {
    sliders[axis].disabled = side <= span;
    const spare = side - span;
    return spare > 0 ? Math.round(spare * sliders[axis].valueAsNumber) : spare / 2;
  });
  const [x, y] = [Math.max(0, left), Math.max(0, top)];
  const shown = grid.slice(y, y + span).map((row) => row.slice(x, x + span));
  return { span, corner: /** @type {Point} */ ([left, top]), shown };
}

/** @type {(grid: string[], at: Point) => void} Moves the view as little as brings a square in. */
export function reveal(grid, at) {
  const { span, corner } = viewOf(grid);
  for (const [axis, side] of [grid[0].length, grid.length].entries()) {
    const edge = Math.max(at[axis] + 1 - span, Math.min(corner[axis], at[axis]));
    if (side > span) sliders[axis].valueAsNumber = edge / (side - span);
  }
}

/** @param {() => void} changed */
export function onZoom(changed) {
  box.addEventListener("input", changed);
}
