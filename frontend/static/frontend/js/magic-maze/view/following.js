/** A close view of a mall that is too large for the screen, which moves as little as it can. */

import { clamp } from "../../play/grid.js";

/** @import { Point } from "../model/types.js" */
/** @import { Bounds } from "./fitting.js" */
/** @typedef {[low: number, high: number]} Span */

// In squares around a square's centre: what is nice to see of the hero's surroundings, what must
// be seen of them, and what is seen around a target.
const AHEAD = 3;
const BESIDE = 1.6;
const AROUND_TARGET = 1;

/** @type {(value: number, span: Span) => number} A span that is inside out gives its middle. */
const within = (value, [low, high]) => (low > high ? (low + high) / 2 : clamp(value, low, high));

/**
 * @param {object} scene
 * @param {Point[]} scene.focus The hero's square, then their targets.
 * @param {Bounds} scene.mall In squares.
 * @param {Bounds} scene.room In CSS pixels.
 * @param {number} scene.size A square's side.
 * @param {Point} origin Where square [0, 0] begins now.
 * @returns {Point} Where it should begin.
 */
export function followFrom({ focus: [hero, ...targets], mall, room, size }, origin) {
  /** @type {(axis: 0 | 1, near: "left" | "top", far: "right" | "bottom") => number} */
  function along(axis, near, far) {
    /** @type {(at: Point, reach: number) => Span} */
    const showing = (at, reach) => [
      room[near] - (at[axis] + 0.5 - reach) * size,
      room[far] - (at[axis] + 0.5 + reach) * size,
    ];
    /** @type {Span[]} Where they conflict, the later one wins. */
    const wishes = [
      showing(hero, AHEAD),
      ...targets.map((at) => showing(at, AROUND_TARGET)),
      [room[far] - mall[far] * size, room[near] - mall[near] * size],
      showing(hero, BESIDE),
    ];
    return wishes.reduce(within, origin[axis]);
  }
  return [along(0, "left", "right"), along(1, "top", "bottom")];
}
