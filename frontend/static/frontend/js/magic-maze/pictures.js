/** Still pictures of one tile or one symbol, for legends, editors and rules pages. */

import { DIRECTIONS, isDirection, OPPOSITE, step } from "../play/grid.js";
import { contextOf } from "../play/surface.js";
import { boxes, label, placed, SQUARE, sprite } from "./art/brush.js";
import { angleOf, drawBarrier, drawDeadDoor } from "./art/edges.js";
import {
  drawDoom,
  drawEscalator,
  drawFeature,
  drawGlass,
  drawKeepOff,
  drawPointer,
  drawVortex,
} from "./art/features.js";
import { drawHero } from "./art/hero.js";
import { CYAN, FLOOR, WHITE } from "./art/palette.js";
import { WARES } from "./art/sprites.js";
import { centreIn, drawTile, OVERHANG } from "./art/tile.js";
import { formatClock } from "./model/clock.js";
import { TILE_SIDE } from "./model/constants.js";

/** @import { Context } from "./art/brush.js" */
/** @import { Style } from "./art/features.js" */
/** @import { Mood } from "./art/hero.js" */
/** @import { SpriteName } from "./art/sprites.js" */
/** @import { Action, Barrier, Colour, Direction, PlacedTile, Point, SquareKind } from "./model/types.js" */

/**
 * @typedef {Style & Pick<Barrier, "opens">
 *   & {colour?: Colour, used?: boolean, alarm?: boolean, carries?: Colour, mood?: Mood, side?: Direction}} SymbolLook
 */

// In CSS pixels. Pages show heroes larger than other symbols.
const PORTRAIT_SIZE = 96;

/** The squares across a tile's picture: the tile, with `OVERHANG` on each side. */
export const TILE_PICTURE_SQUARES = TILE_SIDE + 2 * OVERHANG;

/** @type {(kind: SquareKind) => (ctx: Context, look: SymbolLook) => void} */
const feature = (kind) => (ctx, look) => drawFeature(ctx, { kind, colour: look.colour }, look);

/** @type {(kind: Barrier["kind"]) => (ctx: Context, look: SymbolLook) => void} */
const barrier =
  (kind) =>
  (ctx, { colour, opens, used = false, side = "north" }) => {
    drawBarrier(ctx, { kind, side, colour, opens }, used);
    if (opens?.seconds && !used) label(ctx, formatClock(opens.seconds * 1000), CYAN);
  };

/** @type {SpriteName[]} */
const SIGNS = ["speech", "swap", "eye", "star", "tick", "cross"];
/** @type {(name: SpriteName, angle?: number) => (ctx: Context) => void} */
const sign = (name, angle) => (ctx) => sprite(ctx, name, { angle, paint: WHITE, scale: 1.1 });

/** @type {Record<string, (ctx: Context, look: SymbolLook) => void>} Drawn on a floor square. */
const ON_FLOOR = {
  item: feature("item"),
  exit: feature("exit"),
  vortex: feature("vortex"),
  time: feature("time"),
  camera: feature("camera"),
  crystal_ball: feature("crystal_ball"),
  gate: barrier("gate"),
  timer_wall: barrier("timer_wall"),
  low_door: barrier("low_door"),
  out: (ctx, { colour }) => drawGlass(ctx, colour),
  dead_door: (ctx) => drawDeadDoor(ctx, "north"),
  keep_off: drawKeepOff,
  doomed: (ctx) => drawDoom(ctx, SQUARE),
  escalator: (ctx) =>
    placed(ctx, { scale: 0.6 }, () =>
      drawEscalator(
        ctx,
        [-7.5, 7.5].map((x) => ({ x, y: -x })),
      ),
    ),
};

/** @type {Record<string, (ctx: Context, look: SymbolLook) => void>} */
const FREE_STANDING = {
  hero: (ctx, { colour = "yellow", carries, mood }) =>
    placed(ctx, { y: 1, scale: 0.65 }, () => drawHero(ctx, colour, { carries, mood })),
  ware: (ctx, { colour = "yellow" }) => sprite(ctx, WARES[colour], { colour, scale: 1.4 }),
  pointer: (ctx, { colour }) => placed(ctx, { scale: 1.6 }, () => drawPointer(ctx, colour)),
  pawn: (ctx) => sprite(ctx, "pawn", { scale: 1.3 }),
  ping: (ctx) => sprite(ctx, "bell", { scale: 1.6 }),
  ban: (ctx) => sprite(ctx, "ban", { scale: 1.2, outline: 0.3 }),
  ...Object.fromEntries([
    ...SIGNS.map((name) => [name, sign(name)]),
    ...DIRECTIONS.map((way) => [way, sign("arrow", angleOf(way))]),
  ]),
};

/**
 * Clears a canvas, and makes it `size` CSS pixels' worth of device pixels across.
 * @param {HTMLCanvasElement} canvas
 * @param {number} size
 * @param {number} squares How many squares span it.
 * @param {number} [rows] How many high it is.
 */
export function prepare(canvas, size, squares, rows = squares) {
  // Twice the usual density at least, so that a later zoom finds it sharp.
  canvas.width = Math.round(size * Math.max(2, devicePixelRatio));
  canvas.height = Math.round((canvas.width * rows) / squares);
  const ctx = contextOf(canvas);
  const scale = canvas.width / (squares * SQUARE);
  ctx.scale(scale, scale);
  return ctx;
}

/**
 * A tile by itself, with an arrow at its in door and its out doors unexplored. The style sheet
 * sets the size on screen.
 * @param {HTMLCanvasElement} canvas
 * @param {PlacedTile} tile
 * @param {Style} [rules]
 * @param {number} [size] In CSS pixels.
 */
export function paintTile(canvas, tile, rules = {}, size = canvas.clientWidth || 176) {
  const ctx = prepare(canvas, size, TILE_PICTURE_SQUARES);
  const live_doors = tile.squares.map((square) => square.at);
  ctx.translate(OVERHANG * SQUARE, OVERHANG * SQUARE);
  drawTile(ctx, tile, {
    tiles: [tile],
    live_doors,
    rules,
    taken: [],
    spent: [],
    lifted: [],
    alarm: false,
  });
  /** @type {(at: Point, side: Direction, draw: () => void) => void} */
  const onEdge = (at, side, draw) => placed(ctx, centreIn(tile, step(at, side, 0.5)), draw);
  for (const { at, side, opens } of tile.barriers) {
    const seconds = opens?.seconds;
    if (seconds) onEdge(at, side, () => label(ctx, formatClock(seconds * 1000), CYAN));
  }
  for (const { at, door } of tile.squares) {
    if (door?.way !== "in") continue;
    const arrow = { angle: angleOf(OPPOSITE[door.side]), paint: WHITE, scale: 0.8 };
    onEdge(at, door.side, () => sprite(ctx, "arrow", arrow));
  }
}

/**
 * One symbol: a tile feature's kind (`item`, `exit`, `vortex`, `time`, `camera`, `crystal_ball`,
 * `out`, `escalator`, `gate`, `timer_wall`, `low_door`), or `dead_door`, `keep_off`, `doomed`, `hero`,
 * `ware`, `pointer`, `pawn`, `ping`, `ban`, a direction or one of `SIGNS`. Any other name gives bare floor.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 * @param {SymbolLook} [look]
 * @param {number} [size] In CSS pixels.
 */
export function paintSymbol(canvas, name, look = {}, size = 48) {
  const ctx = prepare(canvas, size, 1);
  ctx.translate(SQUARE / 2, SQUARE / 2);
  if (!FREE_STANDING[name]) boxes(ctx)(FLOOR, -SQUARE / 2, -SQUARE / 2, SQUARE, SQUARE);
  drawSymbol(ctx, name, look);
}

/** @type {(ctx: Context, name: string, look: SymbolLook) => void} About the origin, with no floor. */
export function drawSymbol(ctx, name, look) {
  (FREE_STANDING[name] ?? ON_FLOOR[name])?.(ctx, look);
}

/**
 * An action's icon.
 * @param {HTMLCanvasElement} canvas
 * @param {Action} action
 * @param {number} [size] In CSS pixels.
 */
export function paintAction(canvas, action, size = 32) {
  const ctx = prepare(canvas, size, 0.875);
  ctx.translate(7, 7);
  if (isDirection(action))
    sprite(ctx, "arrow", { angle: angleOf(action), paint: WHITE, scale: 1.1 });
  else if (action === "escalator") sprite(ctx, "stairs", { paint: WHITE, scale: 1.1 });
  else if (action === "explore") drawGlass(ctx);
  else drawVortex(ctx);
}

/**
 * Paints every `<canvas data-symbol="…">` and `<canvas data-action-icon="…">` in some markup.
 * A symbol may have `data-colour`, and `data-look` with the rest of its look as JSON.
 * @param {ParentNode} root
 * @param {Style} [rules]
 */
export function paintMarkup(root, rules = {}) {
  for (const canvas of root.querySelectorAll("canvas")) {
    const { symbol, actionIcon, colour, look = "{}" } = canvas.dataset;
    const size = symbol === "hero" ? PORTRAIT_SIZE : undefined;
    if (symbol) paintSymbol(canvas, symbol, { ...rules, colour, ...JSON.parse(look) }, size);
    if (actionIcon) paintAction(canvas, /** @type {Action} */ (actionIcon), PORTRAIT_SIZE);
  }
}
