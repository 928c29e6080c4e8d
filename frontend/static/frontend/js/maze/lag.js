/** A finished Maze's events, at the times that count: without each runner's round trips. */

/** @import {Change} from "./state.js" */

/**
 * @template {{at: number, seat: number | null, changes: Change[]}} Event
 * @param {Event[]} events
 * @returns {Event[]} In order. The match still ends with the last.
 */
export function withoutLag(events) {
  /** @type {Map<number | null, number>} */
  const lags = new Map();
  const shifted = events.map((event) => {
    const [first] = event.changes;
    const lag = (lags.get(event.seat) ?? 0) + (first?.type === "stepped" ? (first.lag_ms ?? 0) : 0);
    lags.set(event.seat, lag);
    const changes = event.changes.filter(({ type }) => type !== "ended");
    return { ...event, at: event.at - lag, changes };
  });
  shifted.sort((one, other) => one.at - other.at);
  const ended = events.at(-1)?.changes.filter(({ type }) => type === "ended") ?? [];
  shifted.at(-1)?.changes.push(...ended);
  return shifted;
}
