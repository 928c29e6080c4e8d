/** What is laid over the tiles: my targets, squares that are out of bounds, and small clocks. */

import { isDirection, same, step } from "../../play/grid.js";
import { traceShape } from "../../play/smiley.js";
import { isOver } from "../../play/status.js";
import { finish, label, placed, SQUARE, sprite } from "../art/brush.js";
import { angleOf } from "../art/edges.js";
import { drawBrackets, drawGlass, drawKeepOff, drawPointer } from "../art/features.js";
import { CYAN, GOLD, INK, MINT, WHITE } from "../art/palette.js";
import { boardOf, goalsOf, isUsedUp, unusedSquares } from "../model/board.js";
import { afterTimeSquare, elapsedMs, formatClock, remainingMs } from "../model/clock.js";
import { COLOURS } from "../model/constants.js";
import { targetOf } from "../model/targets.js";

/** @import { Context } from "../art/brush.js" */
/** @import { Act, Colour, Point, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */

/**
 * @typedef {object} Marks
 * @property {Colour | null} [selected]
 * @property {Act[]} [targets]
 * @property {Act | null} [aim] The target that is pointed at, or waits to be confirmed.
 * @property {Point[]} [hints] Squares to call attention to.
 */

/** @typedef {{at: Point, text: string, colour: string}} Tag */

// Tags stop shrinking with the board at this size of square, so that they stay legible.
const LEGIBLE_SQUARE = 24;
const CHIP_OFFSET = 0.42;

/** @type {(state: State, at: Point) => boolean} */
function isTaken(state, at) {
  return COLOURS.some((hero) => same(state.heroes[hero], at));
}

/**
 * Where a target is pressed. On a square with a hero it is a chip at the edge, since a press on
 * the hero selects them.
 * @param {State} state
 * @param {Act} act
 * @returns {{at: Point, chip: boolean}}
 */
export function handleOf(state, act) {
  const at = targetOf(state, act);
  if (!isTaken(state, at)) return { at, chip: false };
  const way = isDirection(act.action) ? act.action : "north";
  return { at: step(at, way, -CHIP_OFFSET), chip: true };
}

/** @type {(ctx: Context, lens: Lens, at: Point, draw: () => void, size?: number) => void} */
function on(ctx, lens, at, draw, size = lens.size) {
  const [x, y] = lens.locate(at);
  placed(ctx, { x, y, scale: size / SQUARE }, draw);
}

/** @type {(ctx: Context, state: State, lens: Lens, marks: Marks) => void} */
export function drawUnderHeroes(ctx, state, lens, { selected, targets = [] }) {
  for (const { heroes, squares } of state.restrictions) {
    if (selected ? heroes.includes(selected) : heroes.length === COLOURS.length) {
      for (const at of squares) on(ctx, lens, at, () => drawKeepOff(ctx));
    }
  }
  for (const act of targets) {
    const at = targetOf(state, act);
    const square = boardOf(state).square(at);
    const bare =
      !square?.kind && !square?.escalator && !state.live_doors.some((door) => same(door, at));
    on(ctx, lens, at, () => {
      ctx.beginPath();
      ctx.rect(-6.6, -6.6, 13.2, 13.2);
      finish(ctx, square ? (bare ? "#00e5ff70" : null) : "#063a52", "#005a78", 1.9);
      finish(ctx, null, CYAN, 0.9);
      if (!square) placed(ctx, { scale: 0.85 }, () => drawGlass(ctx));
      else if (bare && isDirection(act.action)) {
        sprite(ctx, "arrow", { angle: angleOf(act.action), paint: WHITE, scale: 0.5 });
      }
    });
  }
}

/** @type {(ctx: Context, lens: Lens, tag: Tag) => void} */
function drawTag(ctx, lens, { at, text, colour }) {
  on(ctx, lens, at, () => label(ctx, text, colour), Math.max(0.85 * lens.size, LEGIBLE_SQUARE));
}

/** @type {(ctx: Context, state: State, lens: Lens, marks: Marks, tags: Tag[]) => void} */
export function drawOverHeroes(
  ctx,
  state,
  lens,
  { selected, targets = [], aim, hints = [] },
  tags,
) {
  for (const tag of tags) drawTag(ctx, lens, tag);
  const legible = Math.max(lens.size, LEGIBLE_SQUARE);
  for (const goal of selected && !isOver(state) ? goalsOf(state, selected) : []) {
    if (!selected || isUsedUp(state, goal) || same(goal.at, state.heroes[selected])) continue;
    const above = step(goal.at, "north", 0.4 + (0.2 * legible) / lens.size);
    on(ctx, lens, above, () => drawPointer(ctx, selected), legible);
  }
  for (const act of targets) {
    const { at, chip } = handleOf(state, act);
    const angle = angleOf(isDirection(act.action) ? act.action : "north");
    if (!chip) continue;
    on(ctx, lens, at, () => {
      traceShape(ctx, "circle", 0, 0, 2.9);
      finish(ctx, CYAN, INK, 0.6);
      sprite(ctx, "arrow", { angle, paint: INK, scale: 0.3 });
    });
  }
  for (const at of hints) on(ctx, lens, at, () => drawBrackets(ctx, GOLD, 9));
  if (aim) on(ctx, lens, targetOf(state, aim), () => drawBrackets(ctx, GOLD, 9), legible);
}

/**
 * What each time square would make of the clock, and how long each timed gate stays shut.
 * @param {State} state
 * @param {number} now Match time.
 * @returns {Tag[]}
 */
export function tagsOf(state, now) {
  if (isOver(state)) return [];
  const tags = boardOf(state).barriers.flatMap(({ id, at, side, opens }) => {
    if (!opens?.seconds || state.lifted.includes(id)) return [];
    const text = formatClock(opens.seconds * 1000 - elapsedMs(state, now));
    // It makes way for a hero who waits at the gate, whose face it would hide.
    const push = Number(isTaken(state, at)) - Number(isTaken(state, step(at, side)));
    const room = side === "north" || side === "south" ? 0.15 : 0.4;
    return [{ at: step(at, side, 0.5 + push * room), text, colour: CYAN }];
  });
  const [left, after] = [remainingMs(state, now), afterTimeSquare(state, now)];
  if (left === null || after === null) return tags;
  const flips = state.rules.time_square === "flip";
  const text = flips
    ? `${after < left ? "▼" : "▲"}${formatClock(after)}`
    : `+${formatClock(Math.round(after - left))}`;
  for (const square of unusedSquares(state, "time")) {
    tags.push({
      at: step(square.at, "south", 0.56),
      text,
      colour: after < left ? "#ff8f8f" : MINT,
    });
  }
  return tags;
}
