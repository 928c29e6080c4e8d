/** What stands on a square. Each is drawn about the square's centre. */

import { traceShape } from "../../play/smiley.js";
import { badge, boxes, finish, placed, sprite } from "./brush.js";
import { CYAN, INK, LIVERIES, liveryOf, RED, WHITE } from "./palette.js";
import { WARES } from "./sprites.js";

/** @import { Colour, Rules, Square } from "../model/types.js" */
/** @import { Context } from "./brush.js" */

/**
 * The rules' values that change how the board looks.
 * @typedef {Partial<Pick<Rules, "shops" | "shared_exit" | "door_colour" | "vortex_after_alarm">>} Style
 */

const USED_ALPHA = 0.28;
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
    else if (kind === "vortex") placed(ctx, { scale: 0.76 }, () => drawVortex(ctx, colour));
    else if (kind === "time") drawHourglass(ctx);
    else if (kind === "camera") drawCamera(ctx);
    else if (kind === "crystal_ball") sprite(ctx, kind, { colour: "purple", scale: 1.1 });
  });
  if (!look.used || !kind || kind === "vortex") return;
  sprite(ctx, kind === "item" ? "tick" : "cross", { scale: 0.75 });
}

/** @param {Context} ctx */
function drawHourglass(ctx) {
  traceShape(ctx, "circle", 0, 0, 5.8);
  finish(ctx, "#e0263c");
  sprite(ctx, "hourglass", { scale: 0.78 });
}

/** @param {Context} ctx */
function drawCamera(ctx) {
  sprite(ctx, "camera", { y: -0.5 });
  badge(ctx, "yellow", 3.6, 3.6, 2);
}

/** @type {(ctx: Context, colour: Colour, style: Style) => void} */
function drawItem(ctx, colour, { shops }) {
  if (shops) {
    traceShape(ctx, "circle", 0, 0, 6.3);
    finish(ctx, "#ff8c00");
  } else {
    ctx.beginPath();
    for (let corner = 0; corner < 20; corner++) {
      const [angle, radius] = [(corner * Math.PI) / 10, corner % 2 ? 7.2 : 5.6];
      ctx.lineTo(Math.cos(angle) * radius, Math.sin(angle) * radius);
    }
    ctx.closePath();
    finish(ctx, LIVERIES[colour].light, INK, 1.8);
    finish(ctx, LIVERIES[colour].light, LIVERIES[colour].main, 0.9);
  }
  sprite(ctx, WARES[colour], { colour, scale: 0.85, x: -0.2, y: -0.2 });
  badge(ctx, colour, BADGE_AT, BADGE_AT);
}

/** @type {(ctx: Context, colour: Colour | undefined, open?: boolean) => void} */
function drawExit(ctx, colour, open) {
  const { main, dark } = LIVERIES[colour ?? "yellow"];
  const box = boxes(ctx);
  box(INK, -6.4, -6.2, 12.8, 12.6);
  box(main, -5.8, -5.6, 11.6, 11.4);
  box(open ? "#067a34" : dark, -3.8, -4, 7.6, 9.8);
  sprite(ctx, "runner", { y: 0.8, scale: 0.9 });
  if (!open) sprite(ctx, "padlock", { x: -BADGE_AT, y: -3.8, scale: 0.75 });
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
  finish(ctx, "#151040", dark, 1);
  ctx.beginPath();
  const count = Math.round(corners * laps);
  for (let corner = 0; corner <= count; corner++) {
    const angle = start + (corner * 2 * Math.PI) / corners;
    const radius = reach * (1 - (0.9 * corner) / count);
    ctx.lineTo(Math.cos(angle) * radius, Math.sin(angle) * radius + drop);
  }
  finish(ctx, null, main, 1.15);
}

/**
 * A magnifying glass, whose lens has the shape of its colour.
 * @param {Context} ctx
 * @param {Colour} [colour]
 */
export function drawGlass(ctx, colour) {
  const { shape, main } = liveryOf(colour);
  ctx.lineCap = "square";
  ctx.beginPath();
  ctx.moveTo(0, 0);
  ctx.lineTo(4.2, 4.2);
  finish(ctx, null, INK, 3);
  finish(ctx, null, "#c98544", 1.4);
  ctx.lineCap = "butt";
  traceShape(ctx, shape, -1.2, -1.2, 3.5);
  finish(ctx, null, INK, 3.2);
  finish(ctx, WHITE, colour ? main : "#4aa8e8", 1.7);
}

/**
 * Stairs along a line, with a plate at each end.
 * @param {Context} ctx
 * @param {{x: number, y: number}[]} line
 */
export function drawEscalator(ctx, line) {
  ctx.beginPath();
  for (const { x, y } of line) ctx.lineTo(x, y);
  finish(ctx, null, INK, 6.6);
  finish(ctx, null, "#2f8fe0", 5.6);
  finish(ctx, null, "#39406a", 3.8);
  ctx.setLineDash([1.5, 1]);
  finish(ctx, null, "#b9c4e0", 3.8);
  ctx.setLineDash([]);
  for (const { x, y } of [line[0], line[line.length - 1]]) {
    ctx.beginPath();
    ctx.rect(x - 4.5, y - 4.5, 9, 9);
    finish(ctx, "#2f8fe0");
    sprite(ctx, "stairs", { x, y, scale: 0.6, paint: WHITE });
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
  ctx.lineCap = "square";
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
  sprite(ctx, "arrow", { colour, angle: Math.PI, scale: 0.7 });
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
