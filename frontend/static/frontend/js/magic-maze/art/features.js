/**
 * What is on a square, drawn about its centre. Most of it is painted flat on the floor. Only what
 * the team is after now has a dark outline, and only heroes are louder.
 */

import { traceShape } from "../../play/smiley.js";
import { badge, finish, placed, sprite } from "./brush.js";
import { CYAN, INK, LIVERIES, liveryOf, MINT, RED, WHITE } from "./palette.js";
import { WARES } from "./sprites.js";

/** @import { Colour, Rules, Square } from "../model/types.js" */
/** @import { Context } from "./brush.js" */

/**
 * The rules' values that change how the board looks.
 * @typedef {Partial<Pick<Rules, "shops" | "shared_exit" | "door_colour" | "vortex_after_alarm">>} Style
 */

const USED_ALPHA = 0.2;
const BADGE_AT = 4.4;

/** How many corners a lap of each shape's spiral has, where the first is, and its reach. */
const SPIRALS = {
  circle: { corners: 20, start: 0, reach: 5, laps: 2.2 },
  square: { corners: 4, start: Math.PI / 4, reach: 6.2, laps: 2.25 },
  triangle: { corners: 3, start: -Math.PI / 2, reach: 6, laps: 1.67 },
  diamond: { corners: 4, start: 0, reach: 5.8, laps: 2 },
};

/**
 * @param {Context} ctx
 * @param {Pick<Square, "kind" | "colour">} square
 * @param {Style & {used?: boolean, alarm?: boolean}} look
 */
export function drawFeature(ctx, { kind, colour }, look) {
  placed(ctx, { alpha: look.used ? USED_ALPHA : 1 }, () => {
    if (kind === "item") drawItem(ctx, colour ?? "yellow", look);
    else if (kind === "exit") drawExit(ctx, look.shared_exit ? undefined : colour, look.alarm);
    else if (kind === "vortex") placed(ctx, { scale: 0.8 }, () => drawVortex(ctx, colour));
    else if (kind === "time") drawHourglass(ctx);
    else if (kind === "camera") drawCamera(ctx);
    else if (kind === "crystal_ball") sprite(ctx, kind, { colour: "purple", outline: 0 });
  });
}

/** @param {Context} ctx */
function drawHourglass(ctx) {
  traceShape(ctx, "circle", 0, 0, 5.3);
  finish(ctx, "#d8707a", "#b85460", 0.6);
  sprite(ctx, "hourglass", { scale: 0.76, outline: 0 });
}

/** @param {Context} ctx */
function drawCamera(ctx) {
  sprite(ctx, "camera", { y: -0.5, outline: 0.25 });
  badge(ctx, "yellow", 3.4, 3.6, 1.8);
}

/** @type {(ctx: Context, colour: Colour, look: Style & {used?: boolean}) => void} */
function drawItem(ctx, colour, { shops, used }) {
  const { main, light } = LIVERIES[colour];
  if (shops) {
    traceShape(ctx, "circle", 0, 0, 6.3);
    finish(ctx, "#ff8c00", INK, 0.9);
  } else {
    ctx.beginPath();
    for (let corner = 0; corner < 24; corner++) {
      const [angle, radius] = [(corner * Math.PI) / 12, corner % 2 ? 7.3 : 6.1];
      ctx.lineTo(Math.cos(angle) * radius, Math.sin(angle) * radius);
    }
    ctx.closePath();
    finish(ctx, main, INK, 0.7);
    traceShape(ctx, "circle", 0, 0, 4.9);
    finish(ctx, used ? light : "#2c2450", light, 0.5);
  }
  if (!used) sprite(ctx, WARES[colour], { colour, scale: 0.92, x: -0.2, y: -0.2 });
  badge(ctx, colour, BADGE_AT, BADGE_AT);
}

/** @type {(ctx: Context, colour: Colour | undefined, open?: boolean) => void} */
function drawExit(ctx, colour, open) {
  const { main, light, dark } = LIVERIES[colour ?? "yellow"];
  ctx.beginPath();
  ctx.rect(-5.8, -5.8, 11.6, 11.6);
  if (open) finish(ctx, null, MINT, 3.6);
  finish(ctx, open ? main : light, open ? INK : main, 0.9);
  ctx.beginPath();
  ctx.moveTo(-3.8, 5.4);
  ctx.arc(0, -0.8, 3.8, Math.PI, 0);
  ctx.lineTo(3.8, 5.4);
  ctx.fillStyle = open ? "#056a2c" : `${dark}90`;
  ctx.fill();
  sprite(ctx, "runner", { y: 0.6, scale: 0.9, outline: 0 });
  if (!open) sprite(ctx, "padlock", { x: -4, y: -4, scale: 0.7, outline: 0.3 });
  if (colour) badge(ctx, colour, BADGE_AT, BADGE_AT);
}

/**
 * A spiral in the hero's shape.
 * @param {Context} ctx
 * @param {Colour} [colour]
 */
export function drawVortex(ctx, colour) {
  const { shape, main, dark } = liveryOf(colour);
  const { corners, start, reach, laps } = SPIRALS[shape];
  const drop = shape === "triangle" ? 1.3 : 0;
  traceShape(ctx, shape, 0, 0, 6.3);
  const pool = colour ? `${main}70` : "#3c5cd0";
  finish(ctx, pool, pool, 0.8);
  ctx.beginPath();
  const count = Math.round(corners * laps);
  for (let corner = 0; corner <= count; corner++) {
    const angle = start + (corner * 2 * Math.PI) / corners;
    const radius = reach * (1 - (0.9 * corner) / count);
    ctx.lineTo(Math.cos(angle) * radius, Math.sin(angle) * radius + drop);
  }
  finish(ctx, null, colour ? `${dark}c0` : WHITE, 0.95);
}

/**
 * A magnifying glass, whose lens has the shape of its colour.
 * @param {Context} ctx
 * @param {Colour} [colour]
 */
export function drawGlass(ctx, colour) {
  const { shape, main } = liveryOf(colour);
  const rim = "#34385a";
  ctx.lineCap = "round";
  ctx.beginPath();
  ctx.moveTo(0, 0);
  ctx.lineTo(4.2, 4.2);
  finish(ctx, null, rim, 2.2);
  ctx.lineCap = "butt";
  traceShape(ctx, shape, -1.2, -1.2, 3.5);
  finish(ctx, null, rim, 2.6);
  finish(ctx, WHITE, colour ? main : "#58aef0", 1.4);
}

/**
 * Stairs along a line, with a plate at each end.
 * @param {Context} ctx
 * @param {{x: number, y: number}[]} line
 */
export function drawEscalator(ctx, line) {
  ctx.beginPath();
  for (const { x, y } of line) ctx.lineTo(x, y);
  finish(ctx, null, "#62809f", 5.8);
  finish(ctx, null, "#8b9db6", 4.2);
  ctx.setLineDash([1.5, 0.8]);
  finish(ctx, null, "#c9d4e4", 4.2);
  ctx.setLineDash([]);
  for (const { x, y } of [line[0], line[line.length - 1]]) {
    traceShape(ctx, "circle", x, y, 4.5);
    finish(ctx, "#86a6c8", "#62809f");
    sprite(ctx, "stairs", { x: x - 0.3, y: y - 0.3, scale: 0.5, paint: WHITE, outline: 0 });
  }
}

/**
 * Corner marks around a square.
 * @param {Context} ctx
 * @param {string} [colour]
 */
export function drawBrackets(ctx, colour = CYAN, reach = 7.6) {
  ctx.beginPath();
  for (const x of [-1, 1]) {
    for (const y of [-1, 1]) {
      ctx.moveTo(x * reach, y * (reach - 4));
      ctx.lineTo(x * reach, y * reach);
      ctx.lineTo(x * (reach - 4), y * reach);
    }
  }
  ctx.lineCap = "round";
  finish(ctx, null, INK, 2.6);
  finish(ctx, null, colour, 1.3);
  ctx.lineCap = "butt";
}

/**
 * An arrow that points down, at a hero's goal.
 * @param {Context} ctx
 * @param {Colour} [colour]
 */
export function drawPointer(ctx, colour) {
  sprite(ctx, "arrow", { colour, angle: Math.PI, scale: 0.8, rim: WHITE });
}

/**
 * Stripes over a square that is out of bounds.
 * @param {Context} ctx
 */
export function drawKeepOff(ctx) {
  ctx.beginPath();
  for (const cut of [-8, 0, 8]) {
    ctx.moveTo(Math.max(-8, cut - 8), Math.min(8, cut + 8));
    ctx.lineTo(Math.min(8, cut + 8), Math.max(-8, cut - 8));
  }
  placed(ctx, { alpha: 0.5 }, () => finish(ctx, null, RED, 1.4));
}

/**
 * Warning tape around what the next flip takes away.
 * @param {Context} ctx
 * @param {number} side
 */
export function drawDoom(ctx, side) {
  ctx.beginPath();
  ctx.rect(1 - side / 2, 1 - side / 2, side - 2, side - 2);
  finish(ctx, "#ff404024", WHITE, 1.8);
  ctx.setLineDash([3.5, 2.5]);
  finish(ctx, null, "#d00020", 1.8);
  ctx.setLineDash([]);
}
