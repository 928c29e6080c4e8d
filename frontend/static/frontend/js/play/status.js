/** How far a match, or one runner in it, has come. */

/** @typedef {"countdown" | "playing" | "won" | "lost" | "abandoned"} Status */

/** @param {{status: Status}} matchOrRunner */
export function isOver({ status }) {
  return status !== "countdown" && status !== "playing";
}

/**
 * What a countdown shows. Null while it waits for somebody's page to load.
 * @type {(state: {starts_at: number, countdown_ms: number}, now: number) => number | null}
 */
export const secondsToStart = ({ starts_at, countdown_ms }, now) =>
  starts_at - now > countdown_ms ? null : Math.max(1, Math.ceil((starts_at - now) / 1000));
