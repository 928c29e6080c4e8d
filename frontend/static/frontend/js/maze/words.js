/** The board in words, for screen readers and for the text mode. */

import { format, gettext, listed, ngettext } from "../i18n.js";
import { step } from "../play/grid.js";
import { DIRECTION_NAMES, formatSeconds } from "../play/words.js";
import { cellAt, GOAL, openDirections, shortestWay, WALL } from "./grid.js";

/** @import { Direction } from "../play/grid.js" */
/** @import {Runner, State} from "./state.js" */

/** @type {(direction: Direction, squares: number) => string} */
const stretch = (direction, squares) => `${DIRECTION_NAMES[direction]} ${squares}`;

/** @type {(state: State, runner: Runner) => string} */
export function describeStep({ grid, step_limit }, { position, steps }) {
  const open = openDirections(grid, position).map((direction) => DIRECTION_NAMES[direction]);
  const text = gettext("Step %(steps)s of %(limit)s. Open: %(open)s.");
  return format(text, { steps, limit: step_limit, open: listed(open) });
}

/** @param {Direction} direction */
export function describeBump(direction) {
  return format(gettext("A wall is to the %(direction)s."), {
    direction: DIRECTION_NAMES[direction],
  });
}

/** @type {(state: State, runner: Runner) => string} */
export function describeSurroundings(state, { position, steps }) {
  const { grid, step_limit, par, round } = state;
  const corridors = openDirections(grid, position).map((direction) => {
    let length = 0;
    for (let at = step(position, direction); cellAt(grid, at) !== WALL; at = step(at, direction)) {
      length++;
    }
    return stretch(direction, length);
  });
  const goalRow = grid.findIndex((row) => row.includes(GOAL));
  const text = gettext(
    "You are at column %(x)s, row %(y)s. The goal is at column %(goalX)s, row %(goalY)s. Free squares: %(corridors)s. Steps: %(steps)s of %(limit)s. Shortest route: %(par)s.",
  );
  const surroundings = format(text, {
    x: position[0] + 1,
    y: position[1] + 1,
    goalX: grid[goalRow].indexOf(GOAL) + 1,
    goalY: goalRow + 1,
    corridors: listed(corridors),
    steps,
    limit: step_limit,
    par,
  });
  return round ? `${describeRound(state)} ${surroundings}` : surroundings;
}

/** @param {State} state A Sprint's. */
export function describeRound({ round = 1, rounds = 1 }) {
  return format(gettext("Maze %(round)s of %(rounds)s."), { round, rounds });
}

/** @type {(state: State, runner: Runner) => string} */
export function describeWay({ grid }, { position }) {
  const directions = shortestWay(grid, position)?.directions ?? [];
  if (!directions.length) return gettext("You are on the goal.");
  const stretches = [];
  let length = 0;
  for (const [index, direction] of directions.entries()) {
    length++;
    if (directions[index + 1] === direction) continue;
    stretches.push(stretch(direction, length));
    length = 0;
  }
  const text = ngettext(
    "The goal is %(count)s step away: %(way)s.",
    "The goal is %(count)s steps away: %(way)s.",
    directions.length,
  );
  return format(text, { count: directions.length, way: listed(stretches) });
}

/**
 * How a run ended.
 * @type {(state: State, runner: Runner) => string}
 */
export function describeEnd({ runners, step_limit }, { status, steps, time_ms, place }) {
  if (status === "abandoned") return gettext("The run was left unfinished.");
  if (status === "lost") {
    return steps > step_limit ? gettext("Out of steps.") : gettext("Out of time.");
  }
  if (runners.length === 1) return gettext("Goal!");
  const values = { place: place ?? 1, time: formatSeconds(time_ms ?? 0) };
  return format(gettext("Goal! Place %(place)s, in %(time)s."), values);
}
