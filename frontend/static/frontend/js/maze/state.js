/** A Maze match as the server describes it, and how each event changes that. Needs no socket. */

/** @typedef {import("../play/grid.js").Point} Point */
/** @typedef {import("../play/status.js").Status} Status */

/**
 * @typedef {object} Runner
 * @property {Point} position
 * @property {number} steps
 * @property {Status} status
 * @property {number | null} time_ms
 * @property {number | null} place
 * @property {Point[]} trail The squares left behind, in order.
 * @property {boolean} [assisted]
 * @property {number} [lag_ms] The round trips that are taken off their time.
 */

/**
 * @typedef {object} State
 * @property {Status} status
 * @property {number} countdown_ms
 * @property {number} starts_at
 * @property {number | null} ends_at
 * @property {string[]} grid Rows of 0, 1 and 2.
 * @property {number} step_limit
 * @property {Point} start
 * @property {number} par
 * @property {Runner[]} runners By seat.
 * @property {number} [round] Which maze of a Sprint this is, from 1.
 * @property {number} [rounds]
 * @property {number[]} [splits] When each maze before it was solved.
 */

/**
 * @typedef {{type: "started"}
 *   | {type: "countdown_began", starts_at: number, ends_at: number | null}
 *   | {type: "stepped", seat: number, to: Point, steps: number, lag_ms?: number}
 *   | {type: "runner_stopped", seat: number, status: Status, time_ms: number | null,
 *      place: number | null}
 *   | {type: "way_told" | "sent_back" | "seat_taken", seat: number}
 *   | {type: "maze_dealt", round: number, split_ms: number, grid: string[], start: Point,
 *      par: number}
 *   | {type: "ended", status: Status}} Change
 */

/**
 * @param {Runner} runner
 * @param {Point} to
 * @returns {Runner}
 */
export function stepped(runner, to) {
  const trail = [...runner.trail, runner.position];
  return { ...runner, position: to, steps: runner.steps + 1, trail };
}

/** @type {(state: State, runner: Runner) => boolean} By a shortest route, in this maze. */
export const isPerfect = ({ par }, { status, steps }) => status === "won" && steps === par;

/**
 * The state after an event. The old one is left as it was, so a replay may keep them all.
 * @param {State} state
 * @param {{at: number, changes: Change[]}} event
 * @returns {State}
 */
export function reduce(state, event) {
  const next = { ...state, runners: [...state.runners] };
  for (const change of event.changes) {
    if (change.type === "countdown_began") {
      next.starts_at = change.starts_at;
      next.ends_at = change.ends_at;
    } else if (change.type === "started") {
      next.status = "playing";
      next.starts_at = event.at;
    } else if (change.type === "stepped") {
      const runner = stepped(next.runners[change.seat], change.to);
      if (change.lag_ms) runner.lag_ms = (runner.lag_ms ?? 0) + change.lag_ms;
      next.runners[change.seat] = runner;
    } else if (change.type === "runner_stopped") {
      const { seat, status, time_ms, place } = change;
      next.runners[seat] = { ...next.runners[seat], status, time_ms, place };
    } else if (change.type === "ended") {
      next.status = change.status;
    } else if (change.type === "way_told") {
      next.runners[change.seat] = { ...next.runners[change.seat], assisted: true };
    } else if (change.type === "maze_dealt") {
      const { round, split_ms, grid, start, par } = change;
      Object.assign(next, { round, grid, start, par, splits: [...(next.splits ?? []), split_ms] });
    }
    if (change.type === "maze_dealt" || change.type === "sent_back") {
      next.runners[0] = { ...next.runners[0], position: next.start, steps: 0, trail: [] };
    }
  }
  return next;
}
