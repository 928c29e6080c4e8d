/** A hero: a smiley with a shape of its own. */

import { drawSmiley, traceShape } from "../../play/smiley.js";
import { finish, sprite } from "./brush.js";
import { INK, LIVERIES, WHITE } from "./palette.js";
import { WARES } from "./sprites.js";

/** @import { Mood } from "../../play/smiley.js" */
/** @import { Colour } from "../model/types.js" */

const RADIUS = 5.7;

/**
 * The white rim and the shadow lift a hero off a square of their own colour.
 * @param {CanvasRenderingContext2D} ctx About the hero's centre.
 * @param {Colour} hero
 * @param {{mood?: Mood, carries?: Colour, rim?: string}} [look]
 */
export function drawHero(ctx, hero, { mood, carries, rim = WHITE } = {}) {
  const { shape, main } = LIVERIES[hero];
  traceShape(ctx, shape, 0.3, 0.7, RADIUS);
  finish(ctx, null, "#0b0b22d0", 3.8);
  traceShape(ctx, shape, 0, 0, RADIUS);
  finish(ctx, null, rim, 2.7);
  drawSmiley(ctx, 0, 0, RADIUS, { colour: main, shape, mood, outline: INK });
  if (carries) sprite(ctx, WARES[carries], { colour: carries, x: 5, y: 4.2, scale: 0.58 });
}
