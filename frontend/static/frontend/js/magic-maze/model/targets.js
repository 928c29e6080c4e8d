/**
 * What an action could do now, read from the board's data and the values in `rules`.
 * This only highlights and predicts. The server decides, and gives the reason when it refuses.
 */

import { includes, isDirection, same, step } from "../../play/grid.js";
import { boardOf, mallOf } from "./board.js";
import { isRunning } from "./clock.js";
import { COLOURS } from "./constants.js";

/** @import { Act, Action, Colour, Direction, Point, State } from "./types.js" */

/**
 * Everything that a seat could do now: the server's `legal`.
 * @param {State} state
 * @param {number | null} seat
 * @param {number} now
 * @returns {Act[]}
 */
export function legalActs(state, seat, now) {
  if (seat === null || !isRunning(state) || isGuarded(state, now)) return [];
  return COLOURS.flatMap((hero) => {
    const from = state.heroes[hero];
    return from ? state.hands[seat].flatMap((action) => actsFrom(state, hero, from, action)) : [];
  });
}

/**
 * Actions are refused in the first moment of a talk window.
 * @param {State} state
 * @param {number} now
 */
export function isGuarded(state, now) {
  return state.talk_since !== null && now < state.talk_since + state.rules.talk_guard_ms;
}

/**
 * The ways to use one action on a hero who stands at `from`, whoever holds it.
 * @param {State} state
 * @param {Colour} hero
 * @param {Point} from
 * @param {Action} action
 * @returns {Act[]}
 */
export function actsFrom(state, hero, from, action) {
  if (action === "explore") {
    return explorableDoors(state, hero, from).map((door) =>
      same(door, from) ? { action, hero, from } : { action, hero, from, to: door },
    );
  }
  return reach(state, hero, from, action)
    .filter((to) => mayEnter(state, hero, to, true))
    .map((to) => ({ action, hero, from, to }));
}

/**
 * The square to highlight for an act: where the hero lands, or the gap beyond a door.
 * @param {State} state
 * @param {Act} act
 */
export function targetOf(state, { action, from, to = from }) {
  const door = action === "explore" && boardOf(state).square(to)?.door;
  return door ? step(to, door.side) : to;
}

/** @type {(state: State, hero: Colour, from: Point, action: Action) => Point[]} */
function reach(state, hero, from, action) {
  if (isDirection(action)) return line(state, hero, from, action);
  if (action === "vortex") return vortexes(state, hero, from);
  const farEnd = boardOf(state).square(from)?.escalator;
  return farEnd ? [farEnd] : [];
}

/** @type {(state: State, hero: Colour, at: Point, stopping: boolean) => boolean} */
function mayEnter(state, hero, at, stopping) {
  const occupied = COLOURS.some((other) => other !== hero && same(state.heroes[other], at));
  if (occupied && state.rules.heroes_block) return false;
  return !state.restrictions.some(
    ({ heroes, squares, passable }) =>
      (stopping || !passable) && heroes.includes(hero) && includes(squares, at),
  );
}

/** @type {(state: State, hero: Colour, from: Point, way: Direction) => Point[]} */
function line(state, hero, from, way) {
  const board = boardOf(state);
  const to = board.neighbour(from, way);
  const barrier = board.barrier(from, way);
  if (!to || !mayEnter(state, hero, to, false)) return [];
  if (barrier?.kind === "gate" && !state.lifted.includes(barrier.id)) return [];
  if (barrier?.kind === "low_door" && barrier.colour !== hero) return [];
  return state.rules.slides ? [to, ...line(state, hero, to, way)] : [to];
}

/** @type {(state: State, hero: Colour, from: Point) => Point[]} */
function vortexes(state, hero, from) {
  const { vortex_from, vortex_after_alarm, malls_apart } = state.rules;
  const board = boardOf(state);
  const square = board.square(from);
  if (state.alarm && !vortex_after_alarm) return [];
  if (vortex_from !== "anywhere" && square?.kind !== "vortex") return [];
  if (vortex_from === "own" && square?.colour !== hero) return [];
  const colour = vortex_from === "any" ? square?.colour : hero;
  return board
    .allOf("vortex")
    .filter((vortex) => vortex.colour === colour && !same(vortex.at, from))
    .map((vortex) => vortex.at)
    .filter((at) => !malls_apart || mallOf(at) !== mallOf(from));
}

/** @type {(state: State, hero: Colour, from: Point) => Point[]} */
function explorableDoors(state, hero, from) {
  if (state.far_sight?.hero === hero) return state.live_doors;
  const owner = state.rules.door_colour === "hero" && boardOf(state).square(from)?.door?.colour;
  const reserved = owner && owner !== hero && state.heroes[owner] !== null;
  return !reserved && includes(state.live_doors, from) ? [from] : [];
}
