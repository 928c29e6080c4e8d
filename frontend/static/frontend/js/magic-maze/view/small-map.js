/** A small map in a corner, while some of the mall is off the screen. */

import { traceShape } from "../../play/smiley.js";
import { finish } from "../art/brush.js";
import { INK, LIVERIES, WHITE } from "../art/palette.js";
import { boardOf, openGoalsOf } from "../model/board.js";
import { COLOURS } from "../model/constants.js";
import { overlap } from "./fitting.js";
import { boxAround } from "./signposts.js";

/** @import { Point, State } from "../model/types.js" */
/** @import { Lens, Viewport } from "./camera.js" */
/** @import { Bounds } from "./fitting.js" */
/** @import { Marks } from "./marks.js" */
/** @typedef {{box: Bounds, place: (point: Point) => Point, scale: number}} SmallMap */

// In CSS pixels, as is everything here.
const LONGEST_SIDE = 104;
const GAP = 6;
const SMALLEST_BOARD = 280;

/**
 * @param {State} state
 * @param {Lens} lens
 * @param {Viewport} viewport
 * @param {Point[]} tappable The map takes a corner that has none of these, or is left out.
 * @returns {SmallMap | undefined} `place` takes a point of the screen to the map.
 */
export function smallMapOf(state, { locate, size }, { width, height, panels }, tappable) {
  const points = boardOf(state).squares.map(({ at }) => locate(at));
  const fits = points.every(([x, y]) => x > 0 && y > 0 && x < width && y < height);
  if (fits || Math.min(width, height) < SMALLEST_BOARD) return undefined;
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [west, north] = [Math.min(...xs) - 2 * size, Math.min(...ys) - 2 * size];
  const spans = [Math.max(...xs) + 2 * size - west, Math.max(...ys) + 2 * size - north];
  const scale = LONGEST_SIDE / Math.max(...spans);
  const [wide, high] = spans.map((span) => span * scale);
  const taken = [...panels, ...tappable.map((point) => boxAround(point))];
  const box = [GAP, height - high - GAP]
    .flatMap((top) =>
      [width - wide - GAP, GAP].map((left) => ({
        left,
        top,
        right: left + wide,
        bottom: top + high,
      })),
    )
    .find((corner) => !taken.some((each) => overlap(each, corner)));
  if (!box) return undefined;
  return {
    box,
    scale,
    place: ([x, y]) => [box.left + (x - west) * scale, box.top + (y - north) * scale],
  };
}

/** @type {(ctx: CanvasRenderingContext2D, map: SmallMap, state: State, lens: Lens, viewport: Viewport, marks: Marks) => void} */
export function drawSmallMap(ctx, { box, place, scale }, state, lens, viewport, marks) {
  const side = lens.size * scale;
  /** @type {(squares: Point[], colour: string, size: number) => void} */
  function dots(squares, colour, size) {
    ctx.fillStyle = colour;
    for (const at of squares) {
      const [x, y] = place(lens.locate(at));
      ctx.fillRect(x - size / 2, y - size / 2, size, size);
    }
  }
  ctx.save();
  ctx.beginPath();
  ctx.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  finish(ctx, "#0b0b22e8", "#6a6ad0", 2);
  ctx.clip();
  dots(
    boardOf(state).squares.map(({ at }) => at),
    "#62668a",
    side + 0.3,
  );
  dots(state.live_doors, "#c8f2ff", side);
  const goals = marks.selected ? openGoalsOf(state, marks.selected).map(({ at }) => at) : [];
  if (marks.selected) dots(goals, LIVERIES[marks.selected].main, 5);
  dots(
    (marks.fingers ?? []).map(({ at }) => at),
    WHITE,
    8,
  );
  ctx.beginPath();
  ctx.rect(...place([0, 0]), viewport.width * scale, viewport.height * scale);
  finish(ctx, null, "#ffffffb0", 1);
  for (const hero of COLOURS) {
    const at = state.heroes[hero];
    if (!at) continue;
    traceShape(ctx, LIVERIES[hero].shape, ...place(lens.locate(at)), 4);
    finish(ctx, LIVERIES[hero].main, INK, 1);
  }
  ctx.restore();
}
