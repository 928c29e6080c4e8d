/** What each brush aims at, and what it does to a tile. */

import { TILE_SIDE } from "../../magic-maze/model/constants.js";
import { clamp, DIRECTIONS, distance, OPPOSITE, same, step } from "../../play/grid.js";
import { middleOf } from "../easel.js";
import { build, clear, featuresAt, isBuilt, isInner, makeSolid, removeFeatures } from "./plan.js";

/** @import { Point } from "../../magic-maze/model/types.js" */
/** @import { Feature, Target, Tile } from "../types.js" */

/**
 * @typedef {Pick<Feature, "colour" | "opens">
 *   & {kind: Feature["kind"] | "wall" | "solid" | "floor" | "erase"}} Brush
 */

const EDGE_BRUSHES = ["wall", "gate", "timer_wall", "low_door"];
// In squares. From a square's very middle, no edge is the one that was meant.
const EDGE_REACH = 0.48;
const DRAG_REACH = 0.25;
const MARGIN = 0.45;

/**
 * @param {Tile} tile
 * @param {Brush} brush
 * @param {Point} spot
 * @param {Point[]} doors
 * @returns {Target | null}
 */
export function aim(tile, { kind }, spot, doors) {
  if (spot.some((value) => value < -MARGIN || value > TILE_SIDE + MARGIN)) return null;
  const [x, y] = spot.map((value) => clamp(Math.floor(value), 0, TILE_SIDE - 1));
  /** @type {Point} */
  const at = [x, y];
  const edges = DIRECTIONS.map((side) => ({ at, side })).sort(
    (a, b) => gap(a, spot) - gap(b, spot),
  );
  if (kind === "in" || kind === "out") return doors.some((door) => same(door, at)) ? { at } : null;
  if (kind === "erase") {
    const isTaken = isBuilt(tile, edges[0]) || featuresAt(tile, edges[0]).length > 0;
    return isTaken && gap(edges[0], spot) < 0.35 ? edges[0] : { at };
  }
  if (!EDGE_BRUSHES.includes(kind)) return { at };
  if (distance(middleOf(at), spot) < 0.5 - EDGE_REACH) return null;
  return kind === "timer_wall" || isInner(edges[0]) ? edges[0] : null;
}

/** @type {(target: Target, spot: Point) => number} */
function gap({ at, side }, spot) {
  return distance(side ? step(middleOf(at), side, 0.5) : middleOf(at), spot);
}

/**
 * Whether a drag paints here too. Along a line it passes the ends of other edges, and spares them.
 * @type {(brush: Brush, target: Target, spot: Point) => boolean}
 */
export function isSweptUp({ kind }, target, spot) {
  const paintsRuns = ["wall", "solid", "floor", "erase"].includes(kind);
  return paintsRuns && (!target.side || gap(target, spot) < DRAG_REACH);
}

/**
 * Whether this is painted here already, so that a click should take it away.
 * @type {(tile: Tile, brush: Brush, target: Target) => boolean}
 */
export function isPainted(tile, { kind, colour, opens }, target) {
  if (kind === "wall" || kind === "solid") return isBuilt(tile, target);
  return featuresAt(tile, target).some(
    (feature) =>
      feature.kind === kind &&
      (!colour || feature.colour === colour) &&
      JSON.stringify(feature.opens) === JSON.stringify(opens),
  );
}

/** @param {Tile} tile The escalator that waits for its second end. */
export function looseEscalator(tile) {
  return tile.features?.find(({ kind, to }) => kind === "escalator" && !to);
}

/** @type {(tile: Tile, brush: Brush, target: Target) => void} */
export function paint(tile, { kind, ...details }, target) {
  if (kind === "floor") return build(tile, target, false);
  if (kind === "solid") return makeSolid(tile, target.at);
  clear(tile, target);
  if (kind === "erase") return;
  if (kind === "wall") return build(tile, target, true);

  const loose = kind === "escalator" && looseEscalator(tile);
  if (loose) {
    loose.to = target.at;
    return;
  }
  if (kind === "in") removeFeatures(tile, (feature) => feature.kind === "in");
  const place = kind === "timer_wall" ? fromTheFloor(tile, target) : target;
  build(tile, { at: place.at }, false);
  if (place.side && kind !== "timer_wall") build(tile, { at: step(place.at, place.side) }, false);
  tile.features = [...(tile.features ?? []), { kind, ...place, ...details }];
}

/** @type {(tile: Tile, edge: Target) => Target} The same edge, named from its other side if need be. */
function fromTheFloor(tile, { at, side }) {
  const isBehind = side && isBuilt(tile, { at }) && isInner({ at, side });
  return isBehind ? { at: step(at, side), side: OPPOSITE[side] } : { at, side };
}
