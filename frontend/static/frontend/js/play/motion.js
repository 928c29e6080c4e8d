/** Timing that all animations share. */

import { clamp } from "./grid.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersStillness() {
  return reducedMotion.matches;
}

/**
 * How far an animation has come, from 0 to 1. For whoever prefers stillness it is always over.
 * @param {number} now
 * @param {number} since
 * @param {number} duration
 */
export function progress(now, since, duration) {
  return prefersStillness() ? 1 : clamp((now - since) / duration, 0, 1);
}

/**
 * Fast at first, so that a move is seen to start in its first frame.
 * @param {number} t
 */
export function easeOut(t) {
  return 1 - (1 - t) ** 3;
}

/** @type {(from: number, to: number, t: number) => number} */
export const mix = (from, to, t) => from + (to - from) * t;
