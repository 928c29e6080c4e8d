/** The largest view of some tiles that leaves none of them under a panel. */

import { TILE_SIDE } from "../model/constants.js";

/** @import { Point } from "../model/types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */

// In squares: room for the target beyond a door.
export const MARGIN = 1.05;
const LARGEST_SQUARE = 76;

/** @type {(corners: Point[]) => Bounds} Around tiles, given by their north-west corners. */
export function boundsOf(corners) {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return {
    left: Math.min(...xs) - MARGIN,
    top: Math.min(...ys) - MARGIN,
    right: Math.max(...xs) + TILE_SIDE + MARGIN,
    bottom: Math.max(...ys) + TILE_SIDE + MARGIN,
  };
}

/** @type {(a: Bounds, b: Bounds) => boolean} */
export const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(room: Bounds, panel: Bounds) => Bounds[]} */
const roomsBeside = (room, panel) => [
  { ...room, left: panel.right },
  { ...room, top: panel.bottom },
  { ...room, right: panel.left },
  { ...room, bottom: panel.top },
];

/** @type {(box: Bounds) => number} */
const areaOf = ({ left, top, right, bottom }) => Math.max(0, right - left) * (bottom - top);

/** @type {(room: Bounds, panels: Bounds[]) => Bounds} The largest part that no panel covers. */
export function clearPartOf(room, panels) {
  const inTheWay = panels.find((panel) => overlap(panel, room));
  if (!inTheWay) return room;
  const others = panels.filter((panel) => panel !== inTheWay);
  return roomsBeside(room, inTheWay)
    .map((beside) => clearPartOf(beside, others))
    .reduce((best, part) => (areaOf(part) > areaOf(best) ? part : best));
}

/**
 * @param {Point[]} corners
 * @param {Bounds} room In CSS pixels, as are the panels.
 * @param {Bounds[]} panels
 * @returns {{size: number, origin: Point}} A square's side, and where square [0, 0] begins.
 */
export function fitTiles(corners, room, panels) {
  const mall = boundsOf(corners);
  const size = Math.min(
    LARGEST_SQUARE,
    (room.right - room.left) / (mall.right - mall.left),
    (room.bottom - room.top) / (mall.bottom - mall.top),
  );
  const x = (room.left + room.right - (mall.left + mall.right) * size) / 2;
  const y = (room.top + room.bottom - (mall.top + mall.bottom) * size) / 2;
  const tiles = corners.map((corner) => boundsOf([corner]));
  const inTheWay = panels.find(({ left, top, right, bottom }) => {
    const inSquares = {
      left: (left - x) / size,
      top: (top - y) / size,
      right: (right - x) / size,
      bottom: (bottom - y) / size,
    };
    return tiles.some((tile) => overlap(tile, inSquares));
  });
  if (!inTheWay || size <= 0) return { size, origin: [x, y] };

  const others = panels.filter((panel) => panel !== inTheWay);
  return roomsBeside(room, inTheWay)
    .map((beside) => fitTiles(corners, beside, others))
    .reduce((best, fit) => (fit.size > best.size ? fit : best));
}
