/** One placed tile, with everything on it but heroes and clocks. */

import { step } from "../../play/grid.js";
import { doorStatus, isUsedUp } from "../model/board.js";
import { berthOf, staircasesOf } from "./arrangement.js";
import { placed, SQUARE } from "./brush.js";
import { drawBuilding } from "./building.js";
import { drawBarrier, drawDeadDoor, drawDoorway } from "./edges.js";
import { drawEscalator, drawFeature, drawGlass } from "./features.js";

/** @import { PlacedTile, Point, Square, State } from "../model/types.js" */
/** @import { Context } from "./brush.js" */
/** @import { Style } from "./features.js" */

/**
 * As much of a state as a tile's look depends on.
 * @typedef {Pick<State, "tiles" | "live_doors" | "taken" | "spent" | "lifted" | "alarm">
 *   & {rules: Style, explored?: boolean}} Scene `explored`: all that the team needs is found.
 */

/** How far the drawing reaches beyond the tile, in squares. */
export const OVERHANG = 0.75;
const NEEDLESS_DOOR_ALPHA = 0.4;

/**
 * The centre of a square, in art pixels from the tile's corner.
 * @param {PlacedTile} tile
 * @param {Point} at
 */
export function centreIn({ origin }, [x, y]) {
  return { x: (x - origin[0] + 0.5) * SQUARE, y: (y - origin[1] + 0.5) * SQUARE };
}

/**
 * Text that differs whenever `drawTile` would draw this tile differently.
 * @param {PlacedTile} tile
 * @param {Scene} scene
 */
export function lookOf(tile, scene) {
  const squares = tile.squares.map((each) => `${doorStatus(scene, each)}${isUsedUp(scene, each)}`);
  const barriers = tile.barriers.map((each) => scene.lifted.includes(each.id));
  const hasDoor = tile.squares.some((each) => doorStatus(scene, each) === "live");
  return `${squares}${barriers}${scene.alarm}${hasDoor && scene.explored}`;
}

/**
 * @param {Context} ctx In art pixels, with the tile's corner at the origin.
 * @param {PlacedTile} tile
 * @param {Scene} scene
 */
export function drawTile(ctx, tile, scene) {
  drawBuilding(ctx, tile, scene.alarm);
  for (const draw of drawingsOn(ctx, tile, scene)) draw();
}

/**
 * One function for each staircase, square and barrier.
 * @type {(ctx: Context, tile: PlacedTile, scene: Scene) => (() => void)[]}
 */
export function drawingsOn(ctx, tile, scene) {
  const stairs = staircasesOf(tile).map((points) => points.map((at) => centreIn(tile, at)));
  return [
    ...stairs.map((line) => () => drawEscalator(ctx, line)),
    ...tile.squares.map((square) => () => drawSquare(ctx, tile, square, scene)),
    ...tile.barriers.map((barrier) => () => {
      const edge = centreIn(tile, step(barrier.at, barrier.side, 0.5));
      placed(ctx, edge, () => drawBarrier(ctx, barrier, scene.lifted.includes(barrier.id)));
    }),
  ];
}

/** @type {(ctx: Context, tile: PlacedTile, square: Square, scene: Scene) => void} */
function drawSquare(ctx, tile, square, scene) {
  const { rules, alarm } = scene;
  const { at, door } = square;
  /** @type {(where: {at: Point, scale?: number}, draw: () => void) => void} */
  const on = ({ at, scale }, draw) => placed(ctx, { ...centreIn(tile, at), scale }, draw);
  const berth = berthOf(tile, at);

  on(berth, () => drawFeature(ctx, square, { ...rules, alarm, used: isUsedUp(scene, square) }));
  if (!door) return;
  const status = doorStatus(scene, square);
  const colour = rules.door_colour === "none" ? undefined : door.colour;
  if (status === "dead") on({ at: step(at, door.side, 0.42) }, () => drawDeadDoor(ctx, door.side));
  if (status !== "live") return;
  placed(ctx, { alpha: scene.explored ? NEEDLESS_DOOR_ALPHA : 1 }, () => {
    const outside = { at: step(at, door.side, 0.8), scale: 0.8 };
    on({ at: step(at, door.side, 0.5) }, () => drawDoorway(ctx, door.side, colour));
    on(square.kind || square.escalator ? outside : berth, () => drawGlass(ctx, colour));
  });
}
