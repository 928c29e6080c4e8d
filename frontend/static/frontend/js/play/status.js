/** How far a match, or one runner in it, has come. */

/** @typedef {"countdown" | "playing" | "won" | "lost" | "abandoned"} Status */

/** @param {{status: Status}} matchOrRunner */
export function isOver({ status }) {
  return status !== "countdown" && status !== "playing";
}
