/** What the clock shows at a given match time. */

/** @import { State } from "./types.js" */

/** @type {(state: State, now: number) => number} */
const momentOf = (state, now) =>
  Math.max(state.starts_at, state.ended_at ?? state.paused_at ?? now);

/** @param {State} state Whether the clock runs, and so whether anybody can act. */
export const isRunning = ({ status, paused_at }) => status === "playing" && paused_at === null;

/**
 * For how long the clock has run. It stands still in the countdown, in a pause and after the end.
 * @param {State} state
 * @param {number} now
 */
export function elapsedMs(state, now) {
  return momentOf(state, now) - state.starts_at - state.paused_ms;
}

/**
 * @param {State} state
 * @param {number} now
 * @returns {number | null} Null in a match with no clock.
 */
export function remainingMs(state, now) {
  if (state.ends_at === null) return null;
  return Math.max(0, state.ends_at - momentOf(state, now));
}

/**
 * What the clock would show if a hero stopped on a time square now.
 * @param {State} state
 * @param {number} now
 */
export function afterTimeSquare(state, now) {
  const left = remainingMs(state, now);
  if (left === null || state.clock_ms === null) return null;
  if (state.rules.time_square === "bonus") return left + state.rules.time_bonus_ms;
  return Math.max(0, state.clock_ms - left);
}

/**
 * As m:ss, rounded up, so that 0:00 means that the time is gone.
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
