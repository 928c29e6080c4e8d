/** The board in words: where a hero is, what they can do, and the way to what is known. */

import { format, gettext, listed } from "../../i18n.js";
import { DIRECTIONS, distance, includes, isDirection, same, step } from "../../play/grid.js";
import { boardOf, doorStatus, isUsedUp, openGoalsOf, unusedSquares } from "../model/board.js";
import { formatClock } from "../model/clock.js";
import { COLOURS } from "../model/constants.js";
import { actsFrom } from "../model/targets.js";
import { ACTION_NAMES, COLOUR_NAMES } from "../words.js";
import { routesFrom } from "./route.js";

/** @import { Act, Barrier, Colour, Direction, Point, SquareKind, State } from "../model/types.js" */

/** @type {Record<SquareKind | "door", string>} */
const THINGS = {
  item: gettext("item"),
  exit: gettext("exit"),
  vortex: gettext("vortex"),
  door: gettext("door to explore"),
  time: gettext("hourglass"),
  camera: gettext("camera"),
  crystal_ball: gettext("crystal ball"),
};

/** @type {Record<string, string>} Whole, since in many languages a colour agrees with its noun. */
const COLOURED_THINGS = {
  "yellow item": gettext("yellow item"),
  "orange item": gettext("orange item"),
  "green item": gettext("green item"),
  "purple item": gettext("purple item"),
  "yellow exit": gettext("yellow exit"),
  "orange exit": gettext("orange exit"),
  "green exit": gettext("green exit"),
  "purple exit": gettext("purple exit"),
  "yellow vortex": gettext("yellow vortex"),
  "orange vortex": gettext("orange vortex"),
  "green vortex": gettext("green vortex"),
  "purple vortex": gettext("purple vortex"),
  "yellow door": gettext("yellow door to explore"),
  "orange door": gettext("orange door to explore"),
  "green door": gettext("green door to explore"),
  "purple door": gettext("purple door to explore"),
};

/** @type {(kind: SquareKind | "door", colour?: Colour) => string} */
const thingInWords = (kind, colour) => COLOURED_THINGS[`${colour} ${kind}`] ?? THINGS[kind];

/** @type {(text: string, colour: Colour | undefined) => string} */
const coloured = (text, colour) => format(text, { colour: colour ? COLOUR_NAMES[colour] : "" });

/** @type {(name: string, text: string) => string} */
export const labelled = (name, text) => format(gettext("%(name)s: %(text)s."), { name, text });

/** @type {(name: string, text: string) => string} */
const sentence = (name, text) => labelled(name[0].toUpperCase() + name.slice(1), text);

/** @param {Colour} hero */
const heroInWords = (hero) => coloured(gettext("%(colour)s hero"), hero);

/**
 * What is on a square, besides this hero.
 * @type {(state: State, at: Point, hero?: Colour) => string}
 */
export function contentsOf(state, at, hero) {
  const square = boardOf(state).square(at);
  const things = COLOURS.filter((other) => other !== hero && same(state.heroes[other], at)).map(
    heroInWords,
  );
  if (square?.kind) {
    const shared = square.kind === "exit" && state.rules.shared_exit;
    const thing = thingInWords(square.kind, shared ? undefined : square.colour);
    things.push(isUsedUp(state, square) ? format(gettext("%(thing)s (used)"), { thing }) : thing);
  }
  if (square?.escalator) things.push(ACTION_NAMES.escalator);
  if (square && doorStatus(state, square) === "live") {
    things.push(thingInWords("door", square.door?.colour));
  }
  return listed(things) || gettext("floor");
}

/** @type {(barrier: Barrier) => string} */
function barrierInWords({ kind, colour, opens }) {
  if (kind === "low_door") return coloured(gettext("low door for the %(colour)s hero"), colour);
  if (kind === "timer_wall") return coloured(gettext("timer wall for the %(colour)s hero"), colour);
  if (opens?.item)
    return coloured(gettext("gate, shut until the %(colour)s item is taken"), opens.item);
  if (!opens?.seconds) return gettext("gate, shut until the alarm");
  const time = formatClock(opens.seconds * 1000);
  return format(gettext("gate, shut for the first %(time)s of the match"), { time });
}

/** @type {(state: State, hero: Colour, at: Point, way: Direction) => string} */
function sideInWords(state, hero, at, way) {
  const board = boardOf(state);
  const [barrier, door] = [board.barrier(at, way), board.square(at)?.door];
  if (barrier && !state.lifted.includes(barrier.id)) return barrierInWords(barrier);
  if (board.neighbour(at, way)) {
    const next = step(at, way);
    const contents = contentsOf(state, next, hero);
    const isBarred = state.restrictions.some(
      ({ heroes, squares }) => heroes.includes(hero) && includes(squares, next),
    );
    return isBarred ? format(gettext("%(contents)s, out of bounds"), { contents }) : contents;
  }
  if (door?.side !== way) return gettext("wall");
  return includes(state.live_doors, at) ? gettext("unexplored") : gettext("blocked door");
}

/** @type {(state: State, hero: Colour, at: Point) => string} */
export function describePlace(state, hero, at) {
  const sides = DIRECTIONS.map((way) =>
    sentence(ACTION_NAMES[way], sideInWords(state, hero, at, way)),
  );
  return [sentence(heroInWords(hero), contentsOf(state, at, hero)), ...sides].join(" ");
}

/**
 * As "north 3", "escalator", or "vortex 2" for the second that the vortex key picks.
 * @type {(state: State, act: Act) => string}
 */
export function actInWords(state, { action, hero, from, to = from }) {
  if (isDirection(action)) return `${ACTION_NAMES[action]} ${distance(from, to)}`;
  if (action !== "vortex") return ACTION_NAMES[action];
  const choice = actsFrom(state, hero, from, action).findIndex((act) => same(act.to, to));
  return `${ACTION_NAMES.vortex} ${choice + 1}`;
}

/** @type {(state: State, hero: Colour, targets: Act[]) => string} */
export function describeMoves(state, hero, targets) {
  const moves = new Set(targets.map((act) => actInWords(state, act)));
  const name = coloured(gettext("your moves for the %(colour)s hero"), hero);
  return sentence(name, listed([...moves]) || gettext("none"));
}

/**
 * Steps in one direction are told as one.
 * @param {Act[]} acts
 */
function joinSteps(acts) {
  /** @type {Act[]} */
  const joined = [];
  for (const act of acts) {
    const last = joined.at(-1);
    if (last?.action === act.action && isDirection(act.action)) last.to = act.to;
    else joined.push({ ...act });
  }
  return joined;
}

/** @type {(state: State, hero: Colour, start: Point) => string} */
export function describeWays(state, hero, start) {
  const routes = routesFrom(state, hero, start);

  /** @type {(name: string, squares: {at: Point}[]) => string} */
  function wayTo(name, squares) {
    const route = routes.find(({ at }) => squares.some((square) => same(square.at, at)));
    if (!route)
      return sentence(name, squares.length ? gettext("no route there now") : gettext("none known"));
    const steps = joinSteps(route.acts).map((act) => actInWords(state, act));
    return sentence(name, listed(steps) || gettext("here"));
  }

  const doors = state.live_doors.filter((door) => actsFrom(state, hero, door, "explore").length);
  const ways = [
    state.loot[hero]
      ? sentence(gettext("item"), gettext("taken"))
      : wayTo(gettext("item"), openGoalsOf(state, hero, "item")),
    wayTo(gettext("exit"), openGoalsOf(state, hero, "exit")),
    wayTo(
      gettext("door"),
      doors.map((at) => ({ at })),
    ),
  ];
  for (const kind of /** @type {const} */ (["time", "camera", "crystal_ball"])) {
    const unused = unusedSquares(state, kind);
    if (unused.length) ways.push(wayTo(THINGS[kind], unused));
  }
  return ways.join(" ");
}

/** @param {State} state What the next flip would do to a mall that collapses. */
export function describeDoom(state) {
  const { doomed, tiles } = state;
  if (!doomed) return "";
  if (!doomed.length)
    return gettext("No tiles are marked, so using an hourglass would lose the match.");
  const things = tiles
    .flatMap(({ id, squares }) => (doomed.includes(id) ? squares : []))
    .filter(({ kind }) => kind)
    .map(({ at }) => contentsOf(state, at));
  return things.length
    ? format(gettext("Using an hourglass would remove two tiles, with: %(things)s."), {
        things: listed(things),
      })
    : gettext("Using an hourglass would remove two empty tiles.");
}
