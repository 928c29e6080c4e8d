/** The town at night, around the mall. The alarm turns the sky red and brings out searchlights. */

/** @import { Frame } from "../../play/surface.js" */

const PIXELS_PER_STAR = 11_000;
const HOUSE_WIDTH = 46;
const CALM = { sky: "#11132e", star: "#3c4280", house: "#0a0b20", window: "#3c3830" };
const ALARMED = { sky: "#2c0c22", star: "#5c2a48", house: "#170614", window: "#5c3428" };

/** @type {(seed: number) => number} Scattered, but the same in every frame. */
export const scatter = (seed) => Math.abs(Math.sin(seed * 127.1) * 43758.5) % 1;

/** @type {(ctx: CanvasRenderingContext2D, frame: Frame, alarm: boolean) => void} */
export function drawBackdrop(ctx, { width, height }, alarm) {
  const colours = alarm ? ALARMED : CALM;
  ctx.fillStyle = colours.sky;
  ctx.fillRect(0, 0, width + 1, height + 1);
  ctx.fillStyle = colours.star;
  for (let star = 1; star < (width * height) / PIXELS_PER_STAR; star++) {
    ctx.fillRect(
      Math.round(scatter(star) * width),
      Math.round(scatter(-star - 0.5) * height),
      2,
      2,
    );
  }
  ctx.fillStyle = "#3c162c";
  for (const [foot, top] of alarm
    ? [
        [0.08, 0.3],
        [0.92, 0.58],
      ]
    : []) {
    ctx.fill(new Path2D(`M${foot * width} ${height}L${top * width} 0h${0.14 * width}z`));
  }
  for (let x = 0; x < width; x += HOUSE_WIDTH) {
    const top = Math.round(height * (0.95 - 0.14 * scatter(x + 1)));
    ctx.fillStyle = colours.house;
    ctx.fillRect(x, top, HOUSE_WIDTH - 2, height - top + 1);
    ctx.fillStyle = colours.window;
    for (let y = top + 10; y < height; y += 16) {
      const column = Math.floor(scatter(x + y) * 6);
      if (column < 3) ctx.fillRect(x + 7 + 12 * column, y, 5, 7);
    }
  }
}
