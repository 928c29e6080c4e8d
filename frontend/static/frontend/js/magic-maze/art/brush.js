/** The strokes that all the art is made of. Its unit is the art pixel: a square has 16 a side. */

import { traceShape } from "../../play/smiley.js";
import { GOLD, INK, liveryOf, RED, WHITE } from "./palette.js";
import { layersOf } from "./paths.js";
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
  o: "#e0a838",
  r: RED,
  s: "#aab4cc",
  t: "#6a7290",
  b: "#b8743c",
  i: "#d4f4ff",
  f: "#7dffa8",
  e: "#4fae78",
  a: "#f08a3c",
  p: "#ff9db8",
  n: "#58aef0",
  y: "#fbeac0",
};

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
 * @typedef {Parameters<typeof placed>[1]
 *   & {colour?: Colour, paint?: string, outline?: number, rim?: string}} Finish
 *   `paint` replaces the hero's colour with any other. `rim` goes around the outline.
 */

/** @type {(ctx: Context, art: string, options?: Finish) => void} */
export function drawing(ctx, art, options = {}) {
  const { colour, paint, outline = 0.6, rim } = options;
  const { main, light, dark } = liveryOf(colour);
  /** @type {Record<string, string>} */
  const own = { c: paint ?? main, l: light, d: paint ?? dark };
  const [body, details = []] = layersOf(art);
  /** @type {(path: Path2D, style: string, width: number) => void} A width of 0 fills. */
  function put(path, style, width) {
    ctx[width ? "strokeStyle" : "fillStyle"] = style;
    if (!width) return ctx.fill(path);
    ctx.lineWidth = width;
    ctx.stroke(path);
  }
  placed(ctx, options, () => {
    ctx.lineJoin = ctx.lineCap = "round";
    if (rim) for (const { path, width } of body) put(path, rim, width + 4 * outline);
    for (const { ink, path, width } of body) {
      if (outline) put(path, INK, width + 2 * outline);
      put(path, own[ink] ?? INKS[ink], width);
    }
    for (const { ink, path, width } of details) put(path, own[ink] ?? INKS[ink], width);
  });
}

/** @type {(ctx: Context, name: SpriteName, options?: Finish) => void} */
export const sprite = (ctx, name, options) => drawing(ctx, SPRITES[name], options);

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
  const { shape, main, dark } = liveryOf(colour);
  traceShape(ctx, shape, x, y, radius);
  finish(ctx, main, dark, 0.7);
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

/** Labels are 12 CSS pixels high, the least that is easily read, at this scale. */
export const LEGIBLE_SCALE = 2.4;

/**
 * Short text on a dark plate, centred on the origin.
 * @param {Context} ctx
 * @param {string} text
 * @param {string} colour
 */
export function label(ctx, text, colour) {
  // Browsers lay tiny fonts out badly, so the text is set large and scaled down.
  placed(ctx, { y: 0.35, scale: 0.25 }, () => {
    ctx.font = "bold 20px system-ui, sans-serif";
    const width = ctx.measureText(text).width + 6;
    ctx.fillStyle = INK;
    ctx.fillRect(-width / 2, -12, width, 21.6);
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.fillStyle = colour;
    ctx.fillText(text, 0, 0);
  });
}
