/** Each square's steps to the goal, as a heat map with a legend. */

import { find } from "../../dom.js";
import { format, gettext } from "../../i18n.js";
import { placed, SQUARE } from "../../magic-maze/art/brush.js";
import { FLOOR, INK } from "../../magic-maze/art/palette.js";
import { contextOf } from "../../play/surface.js";

/** @import { Context } from "../../magic-maze/art/brush.js" */
/** @import { Start } from "../types.js" */

/** @param {Start} start */
const kindOf = ({ allowed, unwinnable }) =>
  allowed ? "allowed" : unwinnable ? "unwinnable" : "near";

const LEGENDS = {
  allowed: gettext("A game can start here"),
  unwinnable: gettext("Too far from the goal, or walled off"),
  near: gettext("No game starts here"),
};

/** @param {Start} start */
export function describeStart(start) {
  const steps = format(gettext("Steps to the goal: %(count)s"), { count: start.par ?? "–" });
  return `${steps}, ${LEGENDS[kindOf(start)]}`;
}

/**
 * Allowed starts go from green to pink as par nears the limit, by way of blue: gold is the goal's.
 * Unwinnable ones are dark and struck through.
 * @type {(ctx: Context, start: Start, stepLimit: number, isTiny?: boolean) => void}
 */
export function drawStart(ctx, { at, par, allowed, unwinnable }, stepLimit, isTiny = false) {
  placed(ctx, { x: at[0] * SQUARE, y: at[1] * SQUARE }, () => {
    const heat = `hsl(${100 + (240 * (par ?? 0)) / stepLimit} 85% 76%)`;
    ctx.fillStyle = allowed ? heat : unwinnable ? (isTiny ? "#8c8c98" : "#3c3c48") : FLOOR;
    ctx.fillRect(0, 0, SQUARE, SQUARE);
    if (isTiny) return;
    if (unwinnable) {
      ctx.strokeStyle = "#b04858";
      ctx.lineWidth = 1;
      ctx.stroke(new Path2D(`M1 ${SQUARE - 1}L${SQUARE - 1} 1`));
    }
    // Browsers lay tiny fonts out badly, so the text is set large and scaled down.
    ctx.scale(0.25, 0.25);
    ctx.font = `${allowed ? "bold 34px" : "28px"} system-ui, sans-serif`;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.fillStyle = unwinnable ? "#fff" : INK;
    ctx.fillText(`${par ?? ""}`, 2 * SQUARE, 2 * SQUARE + 2, 3.6 * SQUARE);
  });
}

/** @type {(starts: Start[], stepLimit: number) => void} */
export function showLegend(starts, stepLimit) {
  for (const [kind, text] of Object.entries(LEGENDS)) {
    const these = starts.filter((start) => kindOf(start) === kind);
    const swatch = find(document, `[data-start=${kind}]`, HTMLCanvasElement);
    swatch.nextElementSibling?.replaceChildren(`${text} (${these.length})`);

    swatch.width = swatch.height = 4 * SQUARE;
    const ctx = contextOf(swatch);
    ctx.scale(4, 4);
    const [allowed, unwinnable] = [kind === "allowed", kind === "unwinnable"];
    drawStart(ctx, { at: [0, 0], par: these[0]?.par ?? null, allowed, unwinnable }, stepLimit);
  }
}
