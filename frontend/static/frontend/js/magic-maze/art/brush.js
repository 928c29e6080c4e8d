/** The strokes that all the art is made of. Its unit is the art pixel: a square has 16 a side. */

import { traceShape } from "../../play/smiley.js";
import { GOLD, INK, liveryOf, RED, WHITE } from "./palette.js";
import { SPRITES } from "./sprites.js";

/** @import { Colour } from "../model/types.js" */
/** @import { SpriteName } from "./sprites.js" */
/** @typedef {CanvasRenderingContext2D} Context */

export const SQUARE = 16;

/** @type {Record<string, string>} Besides these, `c`, `l` and `d` take a hero's colour. */
const INKS = {
  k: INK,
  w: WHITE,
  g: GOLD,
  o: "#d99a00",
  r: RED,
  m: "#b01830",
  s: "#aab4cc",
  t: "#6a7290",
  b: "#a8632c",
  i: "#d4f4ff",
  f: "#7dffa8",
  e: "#3f9a68",
  u: "#286a50",
};

/** @type {Map<SpriteName, Map<string, Path2D>>} */
const tracedSprites = new Map();

/**
 * One path for each colour, centred on the origin, the outline first.
 * @param {SpriteName} name
 */
function traceSprite(name) {
  const rows = SPRITES[name].trim().split(/\s+/);
  const outline = new Path2D();
  const layers = new Map([["outline", outline]]);
  for (const [row, letters] of rows.entries()) {
    for (const run of letters.matchAll(/([a-z])\1*/g)) {
      const [x, y, length] = [run.index - letters.length / 2, row - rows.length / 2, run[0].length];
      const path = layers.get(run[1]) ?? new Path2D();
      layers.set(run[1], path);
      path.rect(x, y, length, 1);
      outline.rect(x - 0.75, y - 0.75, length + 1.5, 2.5);
    }
  }
  tracedSprites.set(name, layers);
  return layers;
}

/**
 * Draws something about its own origin, moved, scaled and turned, and leaves the context as it was.
 * @param {Context} ctx
 * @param {{x?: number, y?: number, scale?: number, angle?: number, alpha?: number}} placement
 * @param {() => void} draw
 */
export function placed(ctx, { x = 0, y = 0, scale = 1, angle = 0, alpha = 1 }, draw) {
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(scale, scale);
  ctx.rotate(angle);
  ctx.globalAlpha *= alpha;
  draw();
  ctx.restore();
}

/**
 * @param {Context} ctx
 * @param {SpriteName} name
 * @param {Parameters<typeof placed>[1] & {colour?: Colour, paint?: string}} [options]
 *   `paint` replaces the hero's colour with any other.
 */
export function sprite(ctx, name, options = {}) {
  const { main, light, dark } = liveryOf(options.colour);
  /** @type {Record<string, string>} */
  const own = { outline: INK, c: options.paint ?? main, l: light, d: options.paint ?? dark };
  placed(ctx, options, () => {
    for (const [letter, path] of tracedSprites.get(name) ?? traceSprite(name)) {
      ctx.fillStyle = own[letter] ?? INKS[letter];
      ctx.fill(path);
    }
  });
}

/**
 * Fills and outlines the current path.
 * @param {Context} ctx
 * @param {string | null} fill
 * @param {string} [outline]
 */
export function finish(ctx, fill, outline = INK, width = 0.8) {
  if (fill) {
    ctx.fillStyle = fill;
    ctx.fill();
  }
  ctx.strokeStyle = outline;
  ctx.lineWidth = width;
  ctx.lineJoin = "round";
  ctx.stroke();
}

/**
 * A hero's shape in their colour, which marks what is theirs.
 * @param {Context} ctx
 * @param {Colour} colour
 */
export function badge(ctx, colour, x = 0, y = 0, radius = 2.4) {
  const { shape, main } = liveryOf(colour);
  traceShape(ctx, shape, x, y, radius);
  finish(ctx, null, WHITE, 2);
  finish(ctx, main);
}

/** @typedef {(fill: string, x: number, y: number, width: number, height: number) => void} Box */

/**
 * Gives a function that fills rectangles on whole device pixels, so that they have hard edges and
 * no seams. It holds for the context's present transform, which must not be turned.
 * @param {Context} ctx
 * @returns {Box}
 */
export function boxes(ctx) {
  const { a: scale, e, f } = ctx.getTransform();
  /** @type {(value: number, offset: number) => number} */
  const snap = (value, offset) => (Math.round(value * scale + offset) - offset) / scale;
  return (fill, x, y, width, height) => {
    const [left, top] = [snap(x, e), snap(y, f)];
    ctx.fillStyle = fill;
    ctx.fillRect(
      left,
      top,
      Math.max(1 / scale, snap(x + width, e) - left),
      Math.max(1 / scale, snap(y + height, f) - top),
    );
  };
}

/**
 * Short text on a dark plate, centred on the origin.
 * @param {Context} ctx
 * @param {string} text
 * @param {string} colour
 */
export function label(ctx, text, colour) {
  // Browsers lay tiny fonts out badly, so the text is set large and scaled down.
  placed(ctx, { y: 0.35, scale: 0.25 }, () => {
    ctx.font = "bold 20px ui-monospace, Menlo, Consolas, monospace";
    const width = ctx.measureText(text).width + 8;
    ctx.fillStyle = INK;
    ctx.fillRect(-width / 2, -13, width, 23.2);
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.fillStyle = colour;
    ctx.fillText(text, 0, 0);
  });
}
