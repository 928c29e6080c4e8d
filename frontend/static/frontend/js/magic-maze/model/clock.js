/** What the clock shows at a given match time. */

/** @import { State } from "./types.js" */

/**
 * For how long the clock has run. It stands still in the countdown and after the end.
 * @param {State} state
 * @param {number} now
 */
export function elapsedMs(state, now) {
  return Math.max(0, (state.ended_at ?? now) - state.starts_at);
}

/**
 * @param {State} state
 * @param {number} now
 * @returns {number | null} Null in a match with no clock.
 */
export function remainingMs(state, now) {
  if (state.ends_at === null) return null;
  return Math.max(0, state.ends_at - state.starts_at - elapsedMs(state, now));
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
