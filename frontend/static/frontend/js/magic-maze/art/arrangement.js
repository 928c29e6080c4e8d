/** Where the drawings on a tile go, so that none lies on another. Distances are in squares. */

import { DIRECTIONS, distance, same, step } from "../../play/grid.js";
import { TILE_SIDE } from "../model/constants.js";

/** @import { PlacedTile, Point, Square } from "../model/types.js" */

// From the middle of a staircase to the middle of any other drawing.
const CLEARANCE = 0.74;
const BENDS = [0, -0.4, 0.4, -0.8, 0.8, -1.2, 1.2, -1.6, 1.6];
const SAMPLES = 24;

/** @param {Square} square */
export const hasDrawing = ({ kind, door, escalator }) =>
  !!(kind || escalator || door?.way === "out");

/**
 * A drawing shrinks away from a gate, a low door or a timer wall, and a little from its posts.
 * @param {PlacedTile} tile
 * @param {Point} at
 */
export function berthOf({ barriers }, at) {
  const edges = barriers.map((barrier) => step(barrier.at, barrier.side, 0.5));
  const sides = DIRECTIONS.filter((side) => edges.some((edge) => same(edge, step(at, side, 0.5))));
  const roomy = edges.every((edge) => distance(edge, at) > 1.2);
  return {
    at: sides.reduce((moved, side) => step(moved, side, -0.13), at),
    scale: sides.length ? 0.66 : roomy ? 1 : 0.85,
  };
}

/**
 * Points along a cubic curve, whose two handles are pushed sideways.
 * @type {(from: Point, to: Point, first: number, second: number) => Point[]}
 */
function curve(from, to, first, second) {
  const [dx, dy, length] = [to[0] - from[0], to[1] - from[1], distance(from, to)];
  return Array.from({ length: SAMPLES + 1 }, (_, index) => {
    const t = index / SAMPLES;
    const aside = (3 * t * (1 - t) * (first * (1 - t) + second * t)) / length;
    return [from[0] + t * dx - aside * dy, from[1] + t * dy + aside * dx];
  });
}

/**
 * The straightest way that stays on the tile and clear of its other drawings.
 * @type {(tile: PlacedTile, from: Point, to: Point) => Point[]}
 */
function route({ origin, squares, barriers }, from, to) {
  const obstacles = [
    ...squares.filter(hasDrawing).map(({ at }) => at),
    ...barriers.map(({ at, side }) => step(at, side, 0.5)),
  ].filter((at) => !same(at, from) && !same(at, to));
  const middle = (TILE_SIDE - 1) / 2;
  /** @param {Point} point */
  const trespass = (point) =>
    [
      ...obstacles.map((at) => CLEARANCE - distance(at, point)),
      ...point.map((value, axis) => Math.abs(value - origin[axis] - middle) - middle - 0.2),
    ].reduce((sum, depth) => sum + Math.max(0, depth), 0);
  const ways = BENDS.flatMap((first) =>
    BENDS.map((second) => {
      const points = curve(from, to, first, second);
      const bend = Math.abs(first) + Math.abs(second) + Math.abs(first - second);
      return { points, cost: points.reduce((sum, point) => sum + 50 * trespass(point), bend) };
    }),
  );
  return ways.reduce((best, way) => (way.cost < best.cost ? way : best)).points;
}

/** @type {WeakMap<PlacedTile, Point[][]>} */
const routed = new WeakMap();

/** @param {PlacedTile} tile */
export function staircasesOf(tile) {
  const staircases =
    routed.get(tile) ??
    tile.squares.flatMap(({ at, escalator: to }) =>
      to && `${at}` < `${to}` ? [route(tile, at, to)] : [],
    );
  routed.set(tile, staircases);
  return staircases;
}

/** @type {(tile: PlacedTile, at: Point) => boolean} */
export function isUnderStairs(tile, at) {
  return staircasesOf(tile).some((points) => points.some((each) => distance(each, at) < CLEARANCE));
}
