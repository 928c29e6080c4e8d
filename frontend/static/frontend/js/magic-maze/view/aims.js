/** On a shared screen: where a player is about to send a hero. */

import { distance } from "../../play/grid.js";
import { traceShape } from "../../play/smiley.js";
import { finish, label, placed, SQUARE } from "../art/brush.js";
import { drawBrackets } from "../art/features.js";
import { INK } from "../art/palette.js";

/** @import { Context } from "../art/brush.js" */
/** @import { Point } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */
/** @typedef {{from: Point, at: Point, choices: Point[], name: string, colour: string}} Aim */

const NAME_SCALE = 3.6;

/** @type {(ctx: Context, lens: Lens, aim: Aim) => void} */
export function drawAim(ctx, { locate, size }, { from, at, choices, name, colour }) {
  const [start, [x, y]] = [locate(from), locate(at)];
  // The line stops short of the hero's face, and of what they would land on.
  const gap = (0.45 * size) / distance(start, [x, y]);
  ctx.beginPath();
  for (const t of [gap, 1 - gap]) {
    ctx.lineTo(start[0] + (x - start[0]) * t, start[1] + (y - start[1]) * t);
  }
  finish(ctx, null, INK, 0.24 * size);
  finish(ctx, null, colour, 0.12 * size);
  for (const choice of choices) {
    traceShape(ctx, "circle", ...locate(choice), 0.15 * size);
    finish(ctx, colour, INK, 0.06 * size);
  }
  placed(ctx, { x, y, scale: (1.4 * size) / SQUARE }, () => drawBrackets(ctx, colour, 6.2));
  // On the far side from the hero, whom it would hide.
  const side = start[1] < y ? 1 : -1;
  placed(ctx, { x, y: y + side * (0.65 * size + 3 * NAME_SCALE), scale: NAME_SCALE }, () =>
    label(ctx, name, colour),
  );
}
