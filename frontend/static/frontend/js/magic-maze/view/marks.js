/** What is laid over the tiles: my targets, goals, doomed tiles, and what is out of bounds. */

import { isDirection, same, step } from "../../play/grid.js";
import { traceShape } from "../../play/smiley.js";
import { isOver } from "../../play/status.js";
import { finish, LEGIBLE_SCALE, label, placed, SQUARE, sprite } from "../art/brush.js";
import { angleOf } from "../art/edges.js";
import { drawBrackets, drawDoom, drawGlass, drawKeepOff, drawPointer } from "../art/features.js";
import { drawHero } from "../art/hero.js";
import { CYAN, GOLD, INK, WHITE } from "../art/palette.js";
import { boardOf, isTaken, openGoalsOf } from "../model/board.js";
import { COLOURS, TILE_SIDE } from "../model/constants.js";
import { targetOf } from "../model/targets.js";
import { drawAim } from "./aims.js";
import { heroSizeFor } from "./hero-layer.js";

/** @import { Context } from "../art/brush.js" */
/** @import { Act, Colour, Point, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */

/**
 * @typedef {object} Marks
 * @property {Colour | null} [selected]
 * @property {Act[]} [targets]
 * @property {Act | null} [aim] The target that is pointed at, or waits to be confirmed.
 * @property {import("./aims.js").Aim[]} [aims] Everybody's, on a shared screen.
 * @property {Point[]} [hints] Squares to call attention to.
 * @property {{at: Point, name: string}[]} [fingers] Squares that players point at.
 * @property {{hero: Colour, point: Point, to?: Point} | null} [drag] A hero who is held at a point
 *   of the screen, and the square where they would land.
 * @property {boolean} [hurry] Time is running out.
 */

// Pointers stop shrinking with the board at this size of square, so that they stay legible.
const LEGIBLE_SQUARE = 30;
const FINGER_SQUARE = 1.2 * LEGIBLE_SCALE * SQUARE;
const CHIP_OFFSET = 0.42;
const TARGET = "#0092b4";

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
  for (const { id, origin } of state.tiles) {
    if (!state.doomed?.includes(id)) continue;
    const middle = (TILE_SIDE - 1) / 2;
    on(ctx, lens, [origin[0] + middle, origin[1] + middle], () =>
      drawDoom(ctx, TILE_SIDE * SQUARE),
    );
  }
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
      ctx.rect(-6.8, -6.8, 13.6, 13.6);
      finish(
        ctx,
        square ? (bare ? "#00c8e838" : null) : "#0a4a64",
        square ? TARGET : CYAN,
        bare && square ? 0.3 : 1.1,
      );
      if (!square) placed(ctx, { scale: 0.85 }, () => drawGlass(ctx));
      else if (bare) {
        traceShape(ctx, "circle", 0, 0, 1.9);
        finish(ctx, TARGET, WHITE, 0.6);
      }
    });
  }
}

/** @type {(ctx: Context, state: State, lens: Lens, marks: Marks) => void} */
export function drawOverHeroes(ctx, state, lens, marks) {
  const { selected, targets = [], aim, hints = [], fingers = [], drag } = marks;
  const legible = Math.max(lens.size, LEGIBLE_SQUARE);
  for (const goal of selected && !isOver(state) ? openGoalsOf(state, selected) : []) {
    if (!selected || same(goal.at, state.heroes[selected])) continue;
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
      sprite(ctx, "arrow", { angle, paint: INK, scale: 0.38, outline: 0 });
    });
  }
  for (const at of hints) on(ctx, lens, at, () => drawBrackets(ctx, GOLD, 9));
  if (aim) on(ctx, lens, targetOf(state, aim), () => drawBrackets(ctx, GOLD, 9), legible);
  for (const { at, name } of fingers) {
    on(ctx, lens, at, () => drawFinger(ctx, name), FINGER_SQUARE);
  }
  for (const each of marks.aims ?? []) drawAim(ctx, lens, each);
  if (drag) drawDrag(ctx, state, lens, drag);
}

/** @type {(ctx: Context, name: string) => void} */
function drawFinger(ctx, name) {
  traceShape(ctx, "circle", 0, 0, 6.5);
  finish(ctx, null, INK, 2.4);
  finish(ctx, null, GOLD, 1.2);
  sprite(ctx, "finger", { y: -8, scale: 1.1 });
  placed(ctx, { y: -19 }, () => label(ctx, name, GOLD));
}

/** @type {(ctx: Context, state: State, lens: Lens, drag: NonNullable<Marks["drag"]>) => void} */
function drawDrag(ctx, state, lens, { hero, point: [x, y], to }) {
  const from = state.heroes[hero];
  if (from && to) {
    ctx.beginPath();
    for (const at of [from, to]) ctx.lineTo(...lens.locate(at));
    finish(ctx, null, INK, 7);
    finish(ctx, null, GOLD, 4);
    on(ctx, lens, to, () => drawBrackets(ctx, GOLD, 9));
  }
  // Above the pointer, where a finger does not hide it.
  const size = heroSizeFor(lens.size);
  placed(ctx, { x, y: y - 0.6 * size, scale: size / SQUARE, alpha: to ? 1 : 0.6 }, () =>
    drawHero(ctx, hero, { stride: 0.8 }),
  );
}
