/** The route that a finger draws, which the smiley walks at a quick player's pace. Needs no page. */

import { distance, same, step, wayTo } from "../play/grid.js";
import { cellAt, GOAL, openDirections } from "./grid.js";

/** @import {Direction, Point} from "../play/grid.js" */
/** @import {Runner, State} from "./state.js" */

// Effort, as in games/rules/maze/effort.py.
const FIRST_STEP_MS = 450;
const STRAIGHT_MS = 110;
const TURN_MS = 190;
/** A finger that overshoots and comes back within this time costs no step. */
const GRACE_MS = 90;

// In squares.
const SAMPLE = 0.2; // the finger's line is read at this spacing
const REACH = 1.3; // further from the finger, the route does not follow
const MARGIN = 0.4; // a square must be this much nearer than the route's end, so wobbles are free
const MOST_SKIPPED = 3; // enough to cut a corner, too few to find the way for the player
const LEAST_COSINE = 0.4; // the route grows only roughly where the finger is heading

/**
 * Every short walk from a square that leads further away with each step.
 * @type {(grid: string[], walk: Point[]) => Point[][]}
 */
function walksOn(grid, walk) {
  const [from, end] = [walk[0], walk[walk.length - 1]];
  if (walk.length > MOST_SKIPPED || cellAt(grid, end) === GOAL) return [];
  return openDirections(grid, end)
    .map((direction) => step(end, direction))
    .filter((at) => distance(from, at) > distance(from, end))
    .flatMap((at) => [[...walk, at], ...walksOn(grid, [...walk, at])]);
}

/**
 * The route once the finger has gone from `before` to `finger`. Going back along it rubs it out.
 * @type {(grid: string[], route: Point[], before: Point, finger: Point) => Point[]}
 */
function extended(grid, route, before, finger) {
  const tip = route[route.length - 1];
  const isAhead = (/** @type {Point} */ at) =>
    (at[0] - tip[0]) * (finger[0] - before[0]) + (at[1] - tip[1]) * (finger[1] - before[1]) >
    LEAST_COSINE * distance(tip, at) * distance(before, finger);
  let [best, gap] = [[tip], Math.min(REACH, distance(tip, finger) - MARGIN)];
  for (const walk of walksOn(grid, [tip])) {
    const end = walk[walk.length - 1];
    if (isAhead(end) && distance(end, finger) < gap) [best, gap] = [walk, distance(end, finger)];
  }
  const drawn = [...route];
  for (const at of best.slice(1)) {
    if (same(drawn.at(-2), at)) drawn.pop();
    else drawn.push(at);
  }
  return drawn;
}

/** @type {(from: Point, to: Point) => Point} */
function sampleTowards(from, to) {
  const share = SAMPLE / distance(from, to);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** @type {(runner: Runner, direction: Direction) => number} */
function effortOf({ trail, position }, direction) {
  const last = trail.at(-1);
  if (!last) return FIRST_STEP_MS;
  return wayTo(last, position) === direction ? STRAIGHT_MS : TURN_MS;
}

export class Tracer {
  /** @type {Point[]} The smiley's square, and those that it has yet to walk. */
  route = [];
  /** @type {Point | undefined} While it holds the route's end. */
  finger;
  /** @type {{state: State, runner: Runner} | undefined} */
  #run;
  #arrivedAt = 0;
  #drawnAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #move;
  #changed;

  /**
   * @param {(direction: Direction) => void} move Makes a step, and reports it to `follow`.
   * @param {() => void} changed Called when there is something new to draw.
   */
  constructor(move, changed) {
    this.#move = move;
    this.#changed = changed;
  }

  /**
   * Takes each new state. Whatever moves the smiley off the route drops it, and the finger.
   * @param {State} state
   * @param {Runner | undefined} runner The viewer's own, while it runs.
   */
  follow(state, runner) {
    const before = this.#run;
    this.#run = runner && { state, runner };
    const at = state.round === before?.state.round ? runner?.position : undefined;
    if (!same(at, this.route[0]) || state.status !== before?.state.status) {
      this.#arrivedAt = performance.now();
    }
    if (same(at, this.route[1])) this.route = this.route.slice(1);
    else if (!same(at, this.route[0])) this.drop();
    this.#plan();
  }

  drop() {
    this.route = this.#run ? [this.#run.runner.position] : [];
    this.finger = undefined;
    clearTimeout(this.#timer);
  }

  /**
   * @param {Point} finger In squares, with fractions.
   * @param {number} fingertip Its radius, in squares.
   * @returns {boolean} Whether it has landed on the route's end, which at first is the smiley.
   */
  grab(finger, fingertip) {
    const tip = this.route.at(-1);
    this.finger = tip && distance(tip, finger) <= Math.max(1, fingertip) ? finger : undefined;
    return !!this.finger;
  }

  /** @param {Point} to */
  drag(to) {
    if (!this.finger || this.#run?.state.status !== "playing") return;
    const before = this.route;
    while (distance(this.finger, to) >= SAMPLE) {
      const next = sampleTowards(this.finger, to);
      this.route = extended(this.#run.state.grid, this.route, this.finger, next);
      this.finger = next;
    }
    if (same(this.route.at(-1), before.at(-1))) return;
    if (!same(this.route[1], before[1])) this.#drawnAt = performance.now();
    this.#plan();
    this.#changed();
  }

  /** The smiley still walks what was drawn. */
  release() {
    this.finger = undefined;
    this.#changed();
  }

  #plan() {
    clearTimeout(this.#timer);
    const [here, next] = this.route;
    const direction = next && wayTo(here, next);
    if (!direction || !this.#run) return;
    const rested = this.#arrivedAt + effortOf(this.#run.runner, direction);
    const wait = Math.max(rested, this.#drawnAt + GRACE_MS) - performance.now();
    this.#timer = setTimeout(() => {
      this.#move(direction);
      if (!same(this.route[0], here)) return;
      this.drop(); // the step was not taken, as behind a dialog
      this.#changed();
    }, Math.ceil(wait));
  }
}
