/** Steps that glide and bumps that show, worked out from one scene and the next. */

import { distance, OFFSETS, same } from "../play/grid.js";
import { easeOut, mix, progress } from "../play/motion.js";

/** @import {Direction, Point} from "../play/grid.js" */
/** @import {Scene} from "./draw.js" */

const GLIDE_MS = 120;
const FRAME_MS = 16; // a head start, so that a step shows in its first frame
const BUMP_MS = 220;
const BUMP_SQUARES = 0.16;

/** @typedef {{from: Point, to: Point, since: number}} Glide */

/**
 * How far a smiley is from the middle of its square, in squares.
 * @type {(glide: Glide, now: number) => Point}
 */
function offsetOf({ from, to, since }, now) {
  const done = easeOut(progress(now, since, GLIDE_MS));
  return [mix(from[0] - to[0], 0, done), mix(from[1] - to[1], 0, done)];
}

/**
 * Only a step glides. After a jump, as to a new start, the smiley is simply there.
 * @type {(glide: Glide | undefined, to: Point, now: number) => Glide}
 */
function aimed(glide, to, now) {
  if (!glide || distance(glide.to, to) > 1) return { from: to, to, since: now };
  if (same(glide.to, to)) return glide;
  const [dx, dy] = offsetOf(glide, now);
  return { from: [glide.to[0] + dx, glide.to[1] + dy], to, since: now - FRAME_MS };
}

export class Animation {
  /** @type {Glide | undefined} */
  #player;
  /** @type {Glide[]} */
  #rivals = [];
  /** @type {{direction: Direction, since: number} | undefined} */
  #bump;

  /** @param {Scene} scene */
  aimAt({ player, rivals = [] }) {
    const now = performance.now();
    if (!same(player, this.#player?.to)) this.#bump = undefined;
    this.#player = player && aimed(this.#player, player, now);
    this.#rivals = rivals.map(({ at }, index) => aimed(this.#rivals[index], at, now));
  }

  /** @param {Direction} direction */
  bump(direction) {
    this.#bump = { direction, since: performance.now() };
  }

  /**
   * @param {Scene} scene The last one aimed at.
   * @param {number} now
   * @returns {{scene: Scene, isMoving: boolean}}
   */
  frame(scene, now) {
    const bump = this.#bump && now - this.#bump.since < BUMP_MS ? this.#bump : undefined;
    const [dx, dy] = this.#player ? offsetOf(this.#player, now) : [0, 0];
    const lean = bump ? BUMP_SQUARES * Math.sin(Math.PI * progress(now, bump.since, BUMP_MS)) : 0;
    const [wallX, wallY] = bump ? OFFSETS[bump.direction] : [0, 0];
    const offsets = this.#rivals.map((glide) => offsetOf(glide, now));
    return {
      scene: {
        ...scene,
        playerOffset: [dx + lean * wallX, dy + lean * wallY],
        bump: bump?.direction,
        rivals: scene.rivals?.map((rival, index) => ({ ...rival, offset: offsets[index] })),
      },
      isMoving: !!bump || [dx, dy, ...offsets.flat()].some(Boolean),
    };
  }
}
