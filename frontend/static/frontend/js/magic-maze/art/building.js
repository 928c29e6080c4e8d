/** A tile's floor, its walls, and the shop fronts on its solid squares. */

import { DIRECTIONS, includes, step } from "../../play/grid.js";
import { TILE_SIDE } from "../model/constants.js";
import { isUnderStairs } from "./arrangement.js";
import { boxes, SQUARE, sprite } from "./brush.js";
import { liveryOf } from "./palette.js";

/** @import { PlacedTile, Point } from "../model/types.js" */
/** @import { Box, Context } from "./brush.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Rectangle */

const SIDE = TILE_SIDE * SQUARE;
const WALL_TOP = "#666b85";
const WALL_LIGHT = "#8c91a9";
const WALL_FACE = "#2b2e44";
const ROOF = "#41455e";
const HALF_WALL = 1;
const AWNINGS = ["#8f4a62", "#44609e", "#387880"];

/**
 * @param {Context} ctx With the tile's corner at the origin.
 * @param {PlacedTile} tile
 */
export function drawBuilding(ctx, tile) {
  const box = boxes(ctx);
  const [left, top] = tile.origin;
  const floor = new Map(
    tile.squares.map((each) => [`${each.at[0] - left},${each.at[1] - top}`, each]),
  );
  /** @type {Rectangle[]} */
  const walls = [];
  /** @type {Point[]} */
  const solids = [];

  box(liveryOf(tile.colour).floor, 0, 0, SIDE, SIDE);
  for (let index = 0; index < TILE_SIDE ** 2; index++) {
    /** @type {Point} */
    const at = [index % TILE_SIDE, Math.floor(index / TILE_SIDE)];
    const square = floor.get(`${at}`);
    if (!square) {
      solids.push(at);
      walls.push(spanning(at, [at[0] + 1, at[1] + 1]));
      continue;
    }
    drawPaving(box, at);
    for (const side of DIRECTIONS.filter((each) => !square.open.includes(each))) {
      const from = side === "east" || side === "south" ? step(at, side) : at;
      walls.push(spanning(from, step(from, side === "east" || side === "west" ? "south" : "east")));
    }
  }
  if (tile.start) drawRug(box);

  // Layer by layer, so that walls which touch become one.
  for (const [x, y, w, h] of walls) box("#1a1a4026", x, y, w + 1.6, h + 3);
  for (const [x, y, w, h] of walls) box(WALL_FACE, x - 0.5, y - 1, w + 1, h + 2.2);
  for (const [x, y, w, h] of walls) box(WALL_LIGHT, x, y - 0.5, w, h);
  for (const [x, y, w, h] of walls) box(WALL_TOP, x, y, w, h - 0.5);
  for (const at of solids) drawRoof(box, at, solids);
  for (const at of solids) {
    if (isUnderStairs(tile, [left + at[0], top + at[1]])) continue;
    const variety = [...`${at}${tile.id}`].reduce(
      (sum, c) => (sum * 31 + c.charCodeAt(0)) % 997,
      0,
    );
    drawScenery(ctx, box, at, variety, floor.has(`${step(at, "south")}`));
  }
}

/** @type {(from: Point, to: Point) => Rectangle} From one corner of the grid to another. */
function spanning([x, y], [toX, toY]) {
  const [width, height] = [(toX - x) * SQUARE, (toY - y) * SQUARE];
  return [
    x * SQUARE - HALF_WALL,
    y * SQUARE - HALF_WALL,
    width + 2 * HALF_WALL,
    height + 2 * HALF_WALL,
  ];
}

/** @type {(box: Box, at: Point) => void} */
function drawPaving(box, [column, row]) {
  const [x, y] = [column * SQUARE, row * SQUARE];
  if ((column + row) % 2) box("#ffffff47", x, y, SQUARE, SQUARE);
  box("#20204018", x, y + SQUARE - 0.4, SQUARE, 0.4);
  box("#20204018", x + SQUARE - 0.4, y, 0.4, SQUARE);
}

/** @param {Box} box */
function drawRug(box) {
  for (const inset of [2, 4, 12]) {
    const size = 2 * (SQUARE - inset);
    box("#3050c01c", SQUARE + inset, SQUARE + inset, size, size);
  }
}

/** @type {(box: Box, at: Point, solids: Point[]) => void} Solid squares that touch share a roof. */
function drawRoof(box, at, solids) {
  const [x, y] = [at[0] * SQUARE + 1, at[1] * SQUARE + 0.8];
  const [east, south] = [step(at, "east"), step(at, "south")].map((to) => includes(solids, to));
  const corner = east && south && includes(solids, [at[0] + 1, at[1] + 1]);
  box(ROOF, x, y, east ? 17 : 14, corner ? 17 : 13.8);
  if (south) box(ROOF, x, y, 14, 17);
}

/**
 * Scenery is kept dim and sparse, so that it is never taken for something that matters.
 * @param {Context} ctx
 * @param {Box} box
 * @param {Point} at
 * @param {number} variety
 * @param {boolean} facesFloor Whether a passer-by to the south would see its front.
 */
function drawScenery(ctx, box, at, variety, facesFloor) {
  const [x, y] = [at[0] * SQUARE, at[1] * SQUARE];
  if (facesFloor && variety % 2) {
    box(WALL_FACE, x + 1, y + 9, 14, 8.5);
    box("#8f7f5c", x + 2, y + 12.5, 7, 3.5);
    box(WALL_FACE, x + 5.2, y + 12.5, 0.6, 3.5);
    box("#48608a", x + 10.5, y + 12.5, 3.5, 5);
    for (let stripe = 0; stripe < 7; stripe++) {
      const colour = stripe % 2 ? "#858aa3" : AWNINGS[variety % AWNINGS.length];
      box(colour, x + 1 + 2 * stripe, y + 8.5, 2, stripe % 2 ? 3.2 : 4);
    }
    box("#00000038", x + 1, y + 8.5, 14, 1);
  } else if (variety % 5 === 0) {
    sprite(ctx, "bush", { x: x + 8, y: y + 8, alpha: 0.3, scale: 0.9 });
  } else if (variety % 5 === 1) {
    box("#33364e", x + 3.5, y + 4.5, 9, 7);
    for (const dx of [4.2, 8.3]) box("#44557e", x + dx, y + 5.2, 3.5, 5.6);
    for (const dx of [4.2, 8.3]) box("#526896", x + dx, y + 5.2, 1.5, 2);
  } else if (variety % 5 === 2) {
    box("#33364e", x + 4.5, y + 6, 7, 6);
    box("#51556e", x + 4.5, y + 5, 7, 6);
    for (const dy of [6.2, 7.7, 9.2]) box("#33364e", x + 5.5, y + dy, 5, 0.7);
  }
}
