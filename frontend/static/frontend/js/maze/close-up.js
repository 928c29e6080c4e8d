/** A window on a large maze, which follows the player. */

/** @import {Scene} from "./draw.js" */
/** @import {Point} from "./state.js" */

/** In squares. Odd, so that the player is in its middle. */
export const WINDOW = 15;
const SMALLEST_SQUARE_PX = 11;

/** @param {string[]} grid */
const sideOf = (grid) => Math.max(grid.length, grid[0].length);

/** @param {string[]} grid */
export const isLarge = (grid) => sideOf(grid) > WINDOW;

/**
 * Whether the whole maze would be too small to read.
 * @type {(grid: string[], boardPx: number) => boolean}
 */
export const needsCloseUp = (grid, boardPx) => boardPx / sideOf(grid) < SMALLEST_SQUARE_PX;

/**
 * The top left square of the window round the player, or round the first rival. It stops at the
 * maze's edges.
 * @param {Scene} scene
 * @returns {Point}
 */
export function cornerOf({ grid, player, rivals = [] }) {
  const [x, y] = player ?? rivals[0]?.at ?? [0, 0];
  /** @type {(middle: number, length: number) => number} */
  const edge = (middle, length) => Math.max(0, Math.min(middle - (WINDOW >> 1), length - WINDOW));
  return [edge(x, grid[0].length), edge(y, grid.length)];
}

/**
 * The part of a scene that the window shows.
 * @param {Scene} scene
 * @param {Point} [corner]
 * @returns {Scene}
 */
export function closeUp(scene, [left, top] = cornerOf(scene)) {
  const { grid, player, rivals = [], trail, paths } = scene;
  /** @type {(at: Point) => Point} */
  const shift = (at) => [at[0] - left, at[1] - top];
  const isInside = (/** @type {Point} */ at) => at.every((each) => each >= 0 && each < WINDOW);
  return {
    ...scene,
    grid: grid.slice(top, top + WINDOW).map((row) => row.slice(left, left + WINDOW)),
    player: player && shift(player),
    trail: trail?.map(shift).filter(isInside),
    paths: paths?.map((path) => ({ ...path, squares: path.squares.map(shift) })),
    rivals: rivals
      .map((each) => ({ ...each, at: shift(each.at) }))
      .filter(({ at }) => isInside(at)),
  };
}
