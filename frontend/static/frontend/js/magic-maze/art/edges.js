/**
 * What stands on the edge between two squares. Each is drawn about the edge's middle, as if the
 * edge ran from west to east; `angle` turns it onto its real side.
 */

import { DIRECTIONS } from "../../play/grid.js";
import { traceShape } from "../../play/smiley.js";
import { badge, finish, placed, sprite } from "./brush.js";
import { INK, liveryOf, RED, WHITE } from "./palette.js";
import { WARES } from "./sprites.js";

/** @import { Barrier, Colour, Direction } from "../model/types.js" */
/** @import { Context } from "./brush.js" */

/**
 * The turn that takes north to this side.
 * @param {Direction} side
 */
export function angleOf(side) {
  return (DIRECTIONS.indexOf(side) * Math.PI) / 2;
}

/** @type {(ctx: Context, fill: string, x: number, width: number, depth: number) => void} */
function bar(ctx, fill, x, width, depth) {
  ctx.beginPath();
  ctx.rect(x, -depth / 2, width, depth);
  finish(ctx, fill, "#30334a", 0.5);
}

/**
 * @param {Context} ctx
 * @param {Omit<Barrier, "id" | "at">} barrier
 * @param {boolean} lifted
 */
export function drawBarrier(ctx, { kind, side, colour, opens }, lifted) {
  const angle = angleOf(side);
  if (kind === "gate") {
    placed(ctx, { angle }, () => drawGate(ctx, lifted));
    if (!lifted && !opens?.seconds) drawGateKey(ctx, opens?.item);
  } else if (kind === "low_door") {
    placed(ctx, { angle }, () => {
      for (const x of [-8, 2.5]) bar(ctx, liveryOf(colour).main, x, 5.5, 3.6);
    });
    badge(ctx, colour ?? "orange", 0, 0, 1.5);
  } else {
    placed(ctx, { alpha: lifted ? 0.25 : 1 }, () => {
      placed(ctx, { angle }, () => bar(ctx, liveryOf(colour).main, -7, 14, 2.6));
      drawTimer(ctx, colour);
    });
  }
}

/** @type {(ctx: Context, open: boolean) => void} */
function drawGate(ctx, open) {
  if (!open) {
    ctx.fillStyle = "#00c8ff66";
    ctx.fillRect(-7, -2.4, 14, 4.8);
    ctx.fillStyle = "#0078c8";
    for (const y of [-2.4, 1.7]) ctx.fillRect(-7, y, 14, 0.7);
    for (let x = -5.4; x < 6; x += 2) ctx.fillRect(x, -2.4, 0.6, 4.8);
  }
  for (const x of [-9, 6.4]) bar(ctx, open ? "#35d461" : RED, x, 2.6, 4.8);
}

/**
 * What opens a gate: this colour's item, or else the alarm.
 * @type {(ctx: Context, item?: Colour) => void}
 */
function drawGateKey(ctx, item) {
  const { shape, main } = liveryOf(item);
  traceShape(ctx, shape, 0, 0, 3.8);
  finish(ctx, item ? main : WHITE);
  sprite(ctx, item ? WARES[item] : "bell", { colour: item, scale: item ? 0.5 : 0.62 });
}

/** @type {(ctx: Context, colour?: Colour) => void} */
function drawTimer(ctx, colour) {
  const { shape, main } = liveryOf(colour);
  traceShape(ctx, shape, 0, shape === "triangle" ? -0.9 : 0, 4);
  finish(ctx, main);
  traceShape(ctx, "circle", 0, 0, 2.4);
  finish(ctx, WHITE, INK, 0.5);
  ctx.beginPath();
  ctx.moveTo(0, -1.8);
  ctx.lineTo(0, 0);
  ctx.lineTo(1.4, 0.6);
  finish(ctx, null, INK, 0.7);
}

/**
 * A door that leads nowhere is boarded up.
 * @param {Context} ctx
 * @param {Direction} side
 */
export function drawDeadDoor(ctx, side) {
  placed(ctx, { angle: angleOf(side) }, () => {
    bar(ctx, "#54506a", -7, 14, 3);
    for (const angle of [-0.18, 0.18]) {
      placed(ctx, { angle }, () => bar(ctx, "#94806c", -6.5, 13, 1.6));
    }
  });
}

/**
 * Light that spills from a door which can still be explored.
 * @param {Context} ctx
 * @param {Direction} side
 * @param {Colour} [colour]
 */
export function drawDoorway(ctx, side, colour) {
  placed(ctx, { angle: angleOf(side) }, () => {
    const { main } = liveryOf(colour);
    const light = ctx.createLinearGradient(0, 0, 0, -11);
    light.addColorStop(0, `${main}e8`);
    light.addColorStop(1, `${main}00`);
    ctx.fillStyle = light;
    ctx.fill(new Path2D("M-6.6 0H6.6L9-11H-9z"));
  });
}
