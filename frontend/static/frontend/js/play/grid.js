/** Squares and directions. Points are [x, y], with y growing southwards. */

/** @typedef {[number, number]} Point */
/** @typedef {"north" | "east" | "south" | "west"} Direction */

/** @type {Direction[]} Clockwise. */
export const DIRECTIONS = ["north", "east", "south", "west"];
/** @type {Record<Direction, Point>} */
export const OFFSETS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { north: "south", east: "west", south: "north", west: "east" };

/**
 * @param {string} action
 * @returns {action is Direction}
 */
export function isDirection(action) {
  return Object.hasOwn(OFFSETS, action);
}

/** @type {(at: Point, way: Direction, length?: number) => Point} */
export const step = ([x, y], way, length = 1) => [
  x + OFFSETS[way][0] * length,
  y + OFFSETS[way][1] * length,
];

/** @type {(a: Point | null | undefined, b: Point | null | undefined) => boolean} */
export const same = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];

/** @type {(points: Point[], at: Point) => boolean} */
export const includes = (points, at) => points.some((point) => same(point, at));

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The direction in which `to` lies straight from `from`, if it does.
 * @param {Point} from
 * @param {Point} to
 */
export function wayTo(from, to) {
  /** @type {Point} */
  const signs = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  return DIRECTIONS.find((way) => same(OFFSETS[way], signs));
}

/** @type {(drag: Point) => Direction} The one that is nearest. */
export function headingOf([dx, dy]) {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "east" : "west";
  return dy > 0 ? "south" : "north";
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
