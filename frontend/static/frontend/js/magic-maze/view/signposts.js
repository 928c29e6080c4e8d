/** Where to put the marks, at the screen's edge, that point at what is out of sight. */

import { distance } from "../../play/grid.js";
import { overlap } from "./fitting.js";

/** @import { Point } from "../model/types.js" */
/** @import { Viewport } from "./camera.js" */
/** @import { Bounds } from "./fitting.js" */

/** In CSS pixels, as is everything here. */
export const SIGNPOST_SIDE = 44;
const HALF = SIGNPOST_SIDE / 2;
const STRIDE = 4;

/** @type {(centre: Point, reach?: number) => Bounds} */
export const boxAround = ([x, y], reach = HALF) => ({
  left: x - reach,
  top: y - reach,
  right: x + reach,
  bottom: y + reach,
});

/** @type {(point: Point, viewport: Viewport) => boolean} */
export function isInSight(point, { width, height, panels }) {
  const spot = boxAround(point, 0);
  const screen = { left: 0, top: 0, right: width, bottom: height };
  return overlap(spot, screen) && !panels.some((panel) => overlap(spot, panel));
}

/** @type {(viewport: Viewport) => Point[]} */
function spotsAlongEdge({ width, height }) {
  /** @type {Point[]} */
  const spots = [];
  for (let x = HALF; x <= width - HALF; x += STRIDE) spots.push([x, HALF], [x, height - HALF]);
  for (let y = HALF; y <= height - HALF; y += STRIDE) spots.push([HALF, y], [width - HALF, y]);
  return spots;
}

/**
 * Each thing out of sight gets the nearest place that covers no panel, no other signpost and
 * nothing that may be tapped.
 * @template {{point: Point}} Thing
 * @param {Thing[]} things
 * @param {Viewport} viewport
 * @param {Point[]} tappable
 * @returns {(Thing & {spot: Point})[]}
 */
export function placeSignposts(things, viewport, tappable) {
  const shown = tappable.filter((point) => isInSight(point, viewport));
  const taken = [...viewport.panels, ...shown.map((point) => boxAround(point))];
  return things.flatMap((thing) => {
    if (isInSight(thing.point, viewport)) return [];
    const [spot] = spotsAlongEdge(viewport)
      .filter((each) => !taken.some((box) => overlap(box, boxAround(each))))
      .sort((a, b) => distance(a, thing.point) - distance(b, thing.point));
    if (!spot) return [];
    taken.push(boxAround(spot));
    return [{ ...thing, spot }];
  });
}
