/** A finished match as a row of states, and a place in it. It knows no game and no page. */

import { clamp } from "../play/grid.js";

/**
 * @template State
 * @template {{at: number, kind: string}} Event
 */
export class Timeline {
  #events;
  #states;
  #first;

  /**
   * @param {State} state Before the first event.
   * @param {Event[]} events
   * @param {(state: State, event: Event) => State} reduce Must leave the old state as it is.
   */
  constructor(state, events, reduce) {
    this.#events = events;
    this.#states = [state];
    for (const [index, event] of events.entries()) {
      this.#states.push(reduce(this.#states[index], event));
    }
    // Neither the countdown nor the wait for a first socket is worth watching.
    this.#first = events.findIndex((event) => event.kind === "started") + 1;
    this.start = events[this.#first - 1]?.at ?? 0;
    this.length = (events.at(-1)?.at ?? 0) - this.start;
    /** How many events have happened. */
    this.index = this.#first;
    /** In ms from the start. */
    this.time = 0;
  }

  get state() {
    return this.#states[this.index];
  }

  get isAtEnd() {
    return this.index === this.#events.length;
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, 0, this.length);
    const happened = this.#events.findLastIndex(({ at }) => at <= this.start + this.time) + 1;
    this.index = Math.max(this.#first, happened);
  }

  /** @param {1 | -1} by One event, even if others share its millisecond. */
  step(by) {
    this.index = clamp(this.index + by, this.#first, this.#events.length);
    this.time = (this.#events[this.index - 1]?.at ?? 0) - this.start;
  }
}
