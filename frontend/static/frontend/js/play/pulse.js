/** The circles that announce a victory or a failure. */

import { prefersStillness } from "./motion.js";
import { traceShape } from "./smiley.js";

const PULSE_RADIUS = 80;
const PULSE_SWING = 10;
const PULSES_PER_SECOND = 3;
const BADGE_RADIUS = 50;

const LOOKS = {
  won: {
    pulse: "#FFD700",
    badge: "#008000",
    strokes: [
      [
        [-24, 2],
        [-7, 19],
        [25, -18],
      ],
    ],
  },
  lost: {
    pulse: "#FF0000",
    badge: "#8B0000",
    strokes: [
      [
        [-20, -20],
        [20, 20],
      ],
      [
        [20, -20],
        [-20, 20],
      ],
    ],
  },
};

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {"won" | "lost"} result
 * @param {number} x The centre.
 * @param {number} y
 * @param {number} now In milliseconds.
 * @returns {boolean} Whether it moves, and so needs another frame.
 */
export function drawPulse(ctx, result, x, y, now) {
  const { pulse, badge, strokes } = LOOKS[result];
  const moves = !prefersStillness();
  const swing = moves ? Math.sin((2 * Math.PI * PULSES_PER_SECOND * now) / 1000) : 0;
  ctx.save();
  ctx.fillStyle = pulse;
  traceShape(ctx, "circle", x, y, PULSE_RADIUS + PULSE_SWING * swing);
  ctx.fill();
  ctx.fillStyle = badge;
  traceShape(ctx, "circle", x, y, BADGE_RADIUS);
  ctx.fill();
  ctx.strokeStyle = "#FFFFFF";
  ctx.lineWidth = 10;
  ctx.lineCap = "square";
  for (const stroke of strokes) {
    ctx.beginPath();
    for (const [dx, dy] of stroke) ctx.lineTo(x + dx, y + dy);
    ctx.stroke();
  }
  ctx.restore();
  return moves;
}
