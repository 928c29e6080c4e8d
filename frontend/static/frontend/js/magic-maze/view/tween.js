/** Some numbers on their way from one set of values to another. */

import { easeOut, mix, progress } from "../../play/motion.js";

/** @template {number[]} T */
export class Tween {
  #from;
  #since = Number.NEGATIVE_INFINITY;
  #duration = 1;

  /** @param {T} values */
  constructor(values) {
    this.#from = values;
    this.goal = values;
  }

  /**
   * Sets out from wherever it is now, so a change of mind never jumps.
   * @param {T} goal
   * @param {number} now
   * @param {number} duration 0 is at once.
   */
  moveTo(goal, now, duration) {
    if (duration && goal.every((value, index) => value === this.goal[index])) return;
    this.#from = this.at(now);
    this.goal = goal;
    this.#since = duration ? now : Number.NEGATIVE_INFINITY;
    this.#duration = duration || 1;
  }

  /** @param {number} now */
  at(now) {
    if (!this.isMoving(now)) return this.goal;
    const t = easeOut(progress(now, this.#since, this.#duration));
    return /** @type {T} */ (this.goal.map((value, index) => mix(this.#from[index], value, t)));
  }

  /** @param {number} now */
  isMoving(now) {
    return progress(now, this.#since, this.#duration) < 1;
  }
}
