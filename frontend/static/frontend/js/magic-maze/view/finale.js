/** The escape: the crew jumps for joy under confetti, and then stands still. */

import { easeOut, progress } from "../../play/motion.js";
import { placed } from "../art/brush.js";
import { drawHero } from "../art/hero.js";
import { LIVERIES } from "../art/palette.js";
import { COLOURS } from "../model/constants.js";
import { scatter } from "./backdrop.js";
import { clearPartOf } from "./fitting.js";

/** @import { State } from "../model/types.js" */
/** @import { Viewport } from "./camera.js" */

const FINALE_MS = 4000;
const ENTRANCE_MS = 500;
const JUMPS = 6;
const CONFETTI = 70;
// In art pixels, between two heroes.
const SPACING = 21;
const LARGEST_SCALE = 7;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {State} state
 * @param {Viewport} viewport
 * @param {number} since When the match was won.
 * @param {number} now
 * @returns {boolean} Whether another frame is needed.
 */
export function drawFinale(ctx, { loot }, { width, height, panels }, since, now) {
  const t = progress(now, since, FINALE_MS);
  const entered = easeOut(progress(now, since, ENTRANCE_MS));
  const room = clearPartOf({ left: 0, top: 0, right: width, bottom: height }, panels);
  const fit = Math.min((room.right - room.left) / (4.4 * SPACING), height / (2 * SPACING));
  const scale = Math.min(LARGEST_SCALE, fit);
  const [x, y] = [(room.left + room.right) / 2, (room.top + room.bottom) / 2];
  placed(ctx, { alpha: entered }, () => {
    ctx.fillStyle = "#11132ed8";
    ctx.fillRect(0, y - 17 * scale, width, 30 * scale);
  });
  placed(ctx, { x, y, scale: scale * entered }, () => {
    for (const [index, hero] of COLOURS.entries()) {
      const stride = Math.sin(Math.PI * (JUMPS * t + index / 2)) * Math.min(1, 8 * (1 - t));
      placed(ctx, { x: (index - 1.5) * SPACING }, () =>
        drawHero(ctx, hero, { mood: "cheering", carries: loot[hero], stride }),
      );
    }
  });
  for (let piece = 1; t < 1 && piece <= CONFETTI; piece++) {
    const fallen = t * (2.1 + scatter(piece + 0.3)) - scatter(piece + 0.6);
    const sway = 14 * Math.sin(12 * t + piece);
    ctx.fillStyle = LIVERIES[COLOURS[piece % COLOURS.length]].main;
    placed(ctx, { x: scatter(piece) * width + sway, y: fallen * height, angle: sway / 6 }, () =>
      ctx.fillRect(-5, -3, 10, 6),
    );
  }
  return t < 1;
}
