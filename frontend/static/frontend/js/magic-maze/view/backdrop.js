/** The night around the mall. */

import { NIGHT } from "../art/palette.js";

/** @import { Frame } from "../../play/surface.js" */
/** @import { Lens } from "./camera.js" */

const PIXELS_PER_STAR = 9000;
const PARALLAX = 0.15;
const STAR_COLOURS = ["#1c1c52", "#1c1c52", "#2c2c74", "#4848a0"];

/** @type {(seed: number) => number} Scattered, but the same in every frame. */
const scatter = (seed) => Math.abs(Math.sin(seed * 127.1) * 43758.5) % 1;

/** @type {(ctx: CanvasRenderingContext2D, lens: Lens, frame: Frame) => void} */
export function drawBackdrop(ctx, lens, { width, height }) {
  ctx.fillStyle = NIGHT;
  ctx.fillRect(0, 0, width + 1, height + 1);
  const [dx, dy] = lens.locate([0, 0]).map((value) => value * PARALLAX);
  /** @type {(value: number, span: number) => number} */
  const wrap = (value, span) => Math.round(((value % span) + span) % span);
  for (let star = 1; star < (width * height) / PIXELS_PER_STAR; star++) {
    ctx.fillStyle = STAR_COLOURS[star % STAR_COLOURS.length];
    ctx.fillRect(
      wrap(scatter(star) * width + dx, width),
      wrap(scatter(star + 0.5) * height + dy, height),
      2,
      2,
    );
  }
}
