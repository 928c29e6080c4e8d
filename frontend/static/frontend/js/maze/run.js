/** One seat's view of a match: what the server has confirmed, and the steps still on their way. */

import { step } from "../play/grid.js";
import { cellAt, GOAL, WALL } from "./grid.js";
import { reduce, stepped } from "./state.js";

/** @import { Direction } from "../play/grid.js" */
/** @import {Change, Point, State} from "./state.js" */

export class Run {
  /** @type {{id: string, from: Point, to: Point, steps: number}[]} */
  #unanswered = [];
  #confirmed;
  #send;

  /**
   * @param {State} state
   * @param {number | null} seat
   * @param {(message: {type: "act", action: Direction, from: Point}) => string} send Gives an id.
   */
  constructor(state, seat, send) {
    this.#confirmed = state;
    this.seat = seat;
    this.#send = send;
  }

  /** What to show. Steps are predicted, but victory and failure wait for the server's word. */
  get state() {
    if (this.seat === null) return this.#confirmed;
    let runner = this.#confirmed.runners[this.seat];
    for (const { from, to, steps } of this.#unanswered) {
      // Another tab of the same seat may have made a different step first.
      const follows = steps === runner.steps && String(from) === String(runner.position);
      if (follows && runner.status === "playing") runner = stepped(runner, to);
    }
    const runners = this.#confirmed.runners.map((each, seat) =>
      seat === this.seat ? runner : each,
    );
    return { ...this.#confirmed, runners };
  }

  /** The viewer's own runner, or a lone runner who is being watched. */
  get runner() {
    const { runners } = this.state;
    return this.seat === null && runners.length > 1 ? undefined : runners[this.seat ?? 0];
  }

  /**
   * @param {Direction} direction
   * @returns {"stepped" | "bumped" | "idle"} Idle when there is no run to make a step in.
   */
  move(direction) {
    const { status, grid, step_limit } = this.#confirmed;
    const runner = this.runner;
    if (this.seat === null || status !== "playing" || runner?.status !== "playing") return "idle";
    const { position: from, steps } = runner;
    if (steps > step_limit || cellAt(grid, from) === GOAL) return "idle";
    const to = step(from, direction);
    if (cellAt(grid, to) === WALL) return "bumped";
    const id = this.#send({ type: "act", action: direction, from });
    this.#unanswered.push({ id, from, to, steps });
    return "stepped";
  }

  /** @param {State} state */
  takeSnapshot(state) {
    this.#confirmed = state;
  }

  /** @param {{id: string | null, at: number, changes: Change[]}} event */
  takeEvent(event) {
    this.#confirmed = reduce(this.#confirmed, event);
    this.forget(event.id);
  }

  /**
   * @param {string | null} id A command that has been answered.
   * @returns {boolean} Whether it was one of this run's steps.
   */
  forget(id) {
    const before = this.#unanswered.length;
    this.#unanswered = this.#unanswered.filter((each) => each.id !== id);
    return this.#unanswered.length < before;
  }
}
