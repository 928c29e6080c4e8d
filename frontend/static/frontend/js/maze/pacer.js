/** What a solo run is measured against: a ghost on the board, and split times. Needs no page. */

import { format, gettext } from "../i18n.js";
import { formatSeconds } from "../play/words.js";

/** @import {Point, Runner, State} from "./state.js" */

/**
 * @typedef {object} RunData As the server describes a run. Times count from its start.
 * @property {string} id
 * @property {{name: string, steps: [ms: number, round: number, at: Point][],
 *   time_ms: number | null} | null} ghost With a time if it reached the goal unaided.
 * @property {number[]} splits The times to beat, one for each maze.
 */

/**
 * Where the ghost stands, unless it is in another of a Sprint's mazes.
 * @type {(ghost: RunData["ghost"], state: State, ms: number) => Point | undefined}
 */
export function ghostAt(ghost, { round = 1 }, ms) {
  const step = ghost?.steps.filter(([since]) => since <= Math.max(0, ms)).pop();
  return step?.[1] === round ? step[2] : undefined;
}

/**
 * Whether a run reached the goal and yet did not win its challenge.
 * @type {(ghost: RunData["ghost"], runner: Runner) => boolean}
 */
export function fellShort(ghost, { time_ms, assisted }) {
  return !!ghost && time_ms !== null && (!!assisted || time_ms >= (ghost.time_ms ?? Infinity));
}

/**
 * The time of each solved maze, and how far it is behind the one to beat, if there is one.
 * @type {(state: State, toBeat: number[]) => {ms: number, behind?: number}[]}
 */
export function splitsOf({ splits = [], runners: [{ time_ms }] }, toBeat) {
  return [...splits, ...(time_ms === null ? [] : [time_ms])].map((ms, index) => ({
    ms,
    behind: index < toBeat.length ? ms - toBeat[index] : undefined,
  }));
}

/** @param {{ms: number, behind?: number}} split */
export function describeSplit({ ms, behind }) {
  if (behind === undefined) return format(gettext("%(time)s so far."), { time: formatSeconds(ms) });
  const text = behind > 0 ? gettext("%(time)s behind.") : gettext("%(time)s ahead.");
  return format(text, { time: formatSeconds(Math.abs(behind)) });
}
