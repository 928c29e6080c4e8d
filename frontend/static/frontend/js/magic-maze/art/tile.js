/** One placed tile, with everything on it but heroes and clocks. */

import { step } from "../../play/grid.js";
import { doorStatus, isUsedUp } from "../model/board.js";
import { placed, SQUARE } from "./brush.js";
import { drawBuilding } from "./building.js";
import { drawBarrier, drawDeadDoor, drawDoorway } from "./edges.js";
import { drawEscalator, drawFeature, drawGlass } from "./features.js";

/** @import { PlacedTile, Point, State } from "../model/types.js" */
/** @import { Context } from "./brush.js" */
/** @import { Style } from "./features.js" */

/**
 * As much of a state as a tile's look depends on.
 * @typedef {Pick<State, "tiles" | "live_doors" | "taken" | "spent" | "lifted" | "alarm">
 *   & {rules: Style}} Scene
 */

/** How far the drawing reaches beyond the tile, in squares. */
export const OVERHANG = 0.75;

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
  return `${squares}${barriers}${scene.alarm && tile.squares.some((each) => each.kind === "exit")}`;
}

/**
 * @param {Context} ctx In art pixels, with the tile's corner at the origin.
 * @param {PlacedTile} tile
 * @param {Scene} scene
 */
export function drawTile(ctx, tile, scene) {
  const { rules, alarm } = scene;
  /** @type {(at: Point, draw: () => void) => void} */
  const on = (at, draw) => placed(ctx, centreIn(tile, at), draw);

  drawBuilding(ctx, tile);
  for (const { at, escalator: to } of tile.squares) {
    if (to && `${at}` < `${to}`) {
      on(at, () => drawEscalator(ctx, (to[0] - at[0]) * SQUARE, (to[1] - at[1]) * SQUARE));
    }
  }
  for (const square of tile.squares) {
    const { at, door } = square;
    on(at, () => drawFeature(ctx, square, { ...rules, alarm, used: isUsedUp(scene, square) }));
    if (!door) continue;
    const status = doorStatus(scene, square);
    const colour = rules.door_colour === "none" ? undefined : door.colour;
    const edge = step(at, door.side, 0.5);
    if (status === "dead") on(step(at, door.side, 0.42), () => drawDeadDoor(ctx, door.side));
    if (status === "live") {
      on(edge, () => drawDoorway(ctx, door.side, colour));
      on(square.kind || square.escalator ? edge : at, () => drawGlass(ctx, colour));
    }
  }
  for (const barrier of tile.barriers) {
    const lifted = scene.lifted.includes(barrier.id);
    on(step(barrier.at, barrier.side, 0.5), () => drawBarrier(ctx, barrier, lifted));
  }
}
