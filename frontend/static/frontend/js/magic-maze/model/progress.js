/** How far the team has come with each of the four items and, after the alarm, the four exits. */

import { same } from "../../play/grid.js";
import { boardOf, goalsOf, isUsedUp } from "./board.js";
import { COLOURS } from "./constants.js";

/** @import { Colour, State } from "./types.js" */

/**
 * @param {State} state
 * @param {Colour} slot A hero. Where heroes choose among the goals, it is a goal's colour.
 * @returns {"hidden" | "found" | "done"}
 */
export function progressOf(state, slot) {
  const { alarm, heroes, rules } = state;
  const goals = rules.other_colours
    ? boardOf(state)
        .allOf(alarm ? "exit" : "item")
        .filter(({ colour }) => colour === slot)
    : goalsOf(state, slot);
  const takers = rules.other_colours ? COLOURS.filter((hero) => hero !== slot) : [slot];
  const isDone =
    goals.some((goal) => isUsedUp(state, goal)) ||
    (alarm
      ? !rules.other_colours && !heroes[slot]
      : goals.some(({ at }) => takers.some((hero) => same(heroes[hero], at))));
  return isDone ? "done" : goals.length ? "found" : "hidden";
}

/** @param {State} state Whether every item and exit that the team needs is on the board. */
export function isExplored(state) {
  return [state, { ...state, alarm: true }].every((phase) =>
    COLOURS.every((hero) => progressOf(phase, hero) !== "hidden"),
  );
}
