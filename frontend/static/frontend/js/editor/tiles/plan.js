/** Reads and changes one tile, as its file holds it. */

import { TILE_SIDE } from "../../magic-maze/model/constants.js";
import { DIRECTIONS, OPPOSITE, same, step } from "../../play/grid.js";

/** @import { Point } from "../../magic-maze/model/types.js" */
/** @import { Feature, Target, Tile } from "../types.js" */

export const OPEN_FLOOR = Array.from({ length: 2 * TILE_SIDE - 1 }, (_, row) =>
  row % 2 ? "       " : ". . . .",
);

/** @param {Point} at */
const isOnTile = (at) => at.every((value) => value >= 0 && value < TILE_SIDE);

/** @param {Target} edge */
export const isInner = ({ at, side }) => !!side && isOnTile(step(at, side));

/** @type {(target: Target) => Point} Its column and row in the plan. */
function placeInPlan({ at: [x, y], side }) {
  return side ? step([2 * x, 2 * y], side) : [2 * x, 2 * y];
}

/** @type {(tile: Tile, target: Target) => boolean} Whether a square is solid or an edge a wall. */
export function isBuilt(tile, target) {
  const [column, row] = placeInPlan(target);
  return ["#", "|", "-"].includes(tile.plan[row]?.[column]);
}

/** @type {(tile: Tile, target: Target, built: boolean) => void} */
export function build(tile, target, built) {
  if (target.side && !isInner(target)) return;
  const [column, row] = placeInPlan(target);
  const [full, empty] = target.side ? (row % 2 ? "- " : "| ") : "#.";
  const signs = [...tile.plan[row]];
  signs[column] = built ? full : empty;
  // Corners are only for whoever reads the file.
  const corner = (/** @type {number} */ i) => (signs[i - 1] + signs[i + 1] === "--" ? "+" : " ");
  tile.plan[row] = signs.map((sign, i) => (row % 2 && i % 2 ? corner(i) : sign)).join("");
}

/** @type {(feature: Feature, target: Target) => boolean} */
function occupies({ at, to, side }, target) {
  if (!side || !target.side)
    return !side && !target.side && [at, to].some((p) => same(p, target.at));
  return (
    (same(at, target.at) && side === target.side) ||
    (same(step(at, side), target.at) && OPPOSITE[side] === target.side)
  );
}

/** @type {(tile: Tile, target: Target) => Feature[]} */
export function featuresAt(tile, target) {
  return (tile.features ?? []).filter((feature) => occupies(feature, target));
}

/** @type {(tile: Tile, isUnwanted: (feature: Feature) => boolean) => void} */
export function removeFeatures(tile, isUnwanted) {
  tile.features &&= tile.features.filter((feature) => !isUnwanted(feature));
}

/** @type {(tile: Tile, target: Target) => void} Leaves bare floor, or an open edge. */
export function clear(tile, target) {
  removeFeatures(tile, (feature) => occupies(feature, target));
  build(tile, target, false);
}

/** @type {(tile: Tile, at: Point) => void} Takes with it whatever needed floor there. */
export function makeSolid(tile, at) {
  clear(tile, { at });
  for (const side of DIRECTIONS) {
    const isHeldFromBeyond = featuresAt(tile, { at, side }).some(
      (feature) => feature.kind === "timer_wall" && !same(feature.at, at),
    );
    if (!isHeldFromBeyond) clear(tile, { at, side });
  }
  build(tile, { at }, true);
}
