/** The part of a maze that is on the easel. It shows whole squares, but moves by any fraction. */

import { clamp } from "../../play/grid.js";

/** @import { Point } from "../../magic-maze/model/types.js" */

const CLOSEST_SPAN = 7;

export class Zoom {
  #grid;
  #span = Infinity;
  /** @type {Point} */
  #corner = [0, 0];

  /** @param {() => string[]} grid */
  constructor(grid) {
    this.#grid = grid;
  }

  get #sides() {
    return [this.#grid()[0].length, this.#grid().length];
  }

  /** `span` squares fill the easel, and `corner` is the spot at its top left. */
  get view() {
    const whole = Math.max(...this.#sides);
    const span = Math.min(Math.round(this.#span), whole);
    const [left, top] = this.#sides.map((side, axis) =>
      side > span ? clamp(Math.round(this.#corner[axis]), 0, side - span) : (side - span) / 2,
    );
    const corner = /** @type {Point} */ ([left, top]);
    return { span, corner, isWhole: span === whole, isClosest: span <= CLOSEST_SPAN };
  }

  /**
   * Magnifies, and carries what was at one place of the easel to another.
   * @param {number} factor
   * @param {Point} from From [0, 0] at the top left to [1, 1].
   * @param {Point} to
   */
  move(factor, from = [0.5, 0.5], to = from) {
    const whole = Math.max(...this.#sides);
    const was = Math.min(this.#span, whole);
    const span = clamp(was / factor, CLOSEST_SPAN, whole);
    for (const [axis, side] of this.#sides.entries()) {
      const edge = this.#corner[axis] + from[axis] * was - to[axis] * span;
      this.#corner[axis] = clamp(edge, 0, Math.max(0, side - span));
    }
    this.#span = span < whole ? span : Infinity; // a maze that grows stays in view
  }

  /** @param {Point} at Moves as little as brings this square in. */
  reveal(at) {
    const { span, corner } = this.view;
    for (const axis of [0, 1]) {
      this.#corner[axis] = clamp(corner[axis], at[axis] + 1 - span, at[axis]);
    }
  }
}
