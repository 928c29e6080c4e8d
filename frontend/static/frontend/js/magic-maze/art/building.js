/** A tile's floor, its walls, and the shop fronts on its solid squares. */

import { DIRECTIONS, includes, step } from "../../play/grid.js";
import { TILE_SIDE } from "../model/constants.js";
import { isUnderStairs } from "./arrangement.js";
import { boxes, drawing, SQUARE } from "./brush.js";
import { GOODS } from "./goods.js";
import { liveryOf } from "./palette.js";
import { shopOf } from "./shops.js";

/** @import { PlacedTile, Point } from "../model/types.js" */
/** @import { Box, Context } from "./brush.js" */
/** @import { Paving } from "./shops.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Rectangle */

const SIDE = TILE_SIDE * SQUARE;
const WALL_TOP = "#6c7088";
const WALL_LIGHT = "#9397ad";
const WALL_FACE = "#30334a";
const ROOF = "#4a4e68";
const HALF_WALL = 1;
const SHOP_FRONTS = 2;
const GROUT = "#4a30201a";

/** @type {Record<Paving, {floor: string, lay: (box: Box, x: number, y: number) => void}>} */
const PAVINGS = {
  tiles: {
    floor: "#e6dfd2",
    lay(box, x, y) {
      for (const shift of [0, 8]) box("#ffffff50", x + shift, y + shift, 8, 8);
    },
  },
  planks: {
    floor: "#e8d8bf",
    lay(box, x, y) {
      for (const down of [4, 8, 12]) box("#6a402012", x, y + down, SQUARE, 0.4);
      for (const down of [0, 8]) box("#ffffff26", x, y + down, SQUARE, 4);
    },
  },
  carpet: {
    floor: "#e4d5d3",
    lay(box, x, y) {
      box("#ffffff38", x + 1.5, y + 1.5, 13, 13);
      box("#7030400c", x + 3, y + 3, 10, 10);
    },
  },
  ice: {
    floor: "#d4e6ee",
    lay(box, x, y) {
      for (const glint of [2, 5, 11]) box("#ffffffa0", x + glint, y + 14 - glint, 3.5, 0.6);
    },
  },
  stone: {
    floor: "#dcdad6",
    lay(box, x, y) {
      box("#ffffff40", x + 0.6, y + 0.6, 9, 7);
      box("#ffffff30", x + 6, y + 8.4, 9, 7);
    },
  },
};

/**
 * @param {Context} ctx With the tile's corner at the origin.
 * @param {PlacedTile} tile
 * @param {boolean} alarm The lights turn red.
 */
export function drawBuilding(ctx, tile, alarm) {
  const box = boxes(ctx);
  const shop = shopOf(tile.id);
  const paving = PAVINGS[shop.paving];
  const [left, top] = tile.origin;
  const floor = new Map(
    tile.squares.map((each) => [`${each.at[0] - left},${each.at[1] - top}`, each]),
  );
  /** @type {Rectangle[]} */
  const walls = [];
  /** @type {Point[]} */
  const solids = [];

  box(tile.colour ? liveryOf(tile.colour).floor : paving.floor, 0, 0, SIDE, SIDE);
  for (let index = 0; index < TILE_SIDE ** 2; index++) {
    /** @type {Point} */
    const at = [index % TILE_SIDE, Math.floor(index / TILE_SIDE)];
    const square = floor.get(`${at}`);
    if (!square) {
      solids.push(at);
      walls.push(spanning(at, [at[0] + 1, at[1] + 1]));
      continue;
    }
    const [x, y] = [at[0] * SQUARE, at[1] * SQUARE];
    paving.lay(box, x, y);
    box(GROUT, x, y + SQUARE - 0.4, SQUARE, 0.4);
    box(GROUT, x + SQUARE - 0.4, y, 0.4, SQUARE);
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

  const rows = rowsOf(solids.filter(([x, y]) => !isUnderStairs(tile, [left + x, top + y])));
  let shown = 0;
  for (const [index, row] of rows.entries()) {
    const goods = row.map(() => GOODS[shop.goods[shown++ % shop.goods.length]]);
    const [x, y] = [row[0][0] * SQUARE, row[0][1] * SQUARE];
    if (index < SHOP_FRONTS) drawShopFront(ctx, box, [x, y], shop.awning, goods);
    else if (index === SHOP_FRONTS + 1) drawSkylight(box, x, y);
    else if (index === SHOP_FRONTS)
      drawing(ctx, GOODS.palm, { x: x + 8, y: y + 8, alpha: 0.55, outline: 0 });
  }
  if (!alarm) return;
  ctx.globalCompositeOperation = "source-atop";
  box("#70082848", -SQUARE, -SQUARE, SIDE + 2 * SQUARE, SIDE + 2 * SQUARE);
  ctx.globalCompositeOperation = "source-over";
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

/** @type {(squares: Point[]) => Point[][]} Runs from west to east, the longest first. */
function rowsOf(squares) {
  /** @type {(at: Point) => Point[]} */
  const from = (at) => (includes(squares, at) ? [at, ...from(step(at, "east"))] : []);
  const starts = squares.filter((at) => !includes(squares, step(at, "west")));
  return starts.map(from).sort((a, b) => b.length - a.length);
}

/** @param {Box} box */
function drawRug(box) {
  for (const inset of [2, 4, 12]) {
    const size = 2 * (SQUARE - inset);
    box("#2070901c", SQUARE + inset, SQUARE + inset, size, size);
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

/** @type {(box: Box, x: number, y: number) => void} */
function drawSkylight(box, x, y) {
  box("#3c4058", x + 3.5, y + 4.5, 9, 7);
  for (const dx of [4.2, 8.3]) box("#52648c", x + dx, y + 5.2, 3.5, 5.6);
  for (const dx of [4.2, 8.3]) box("#6478a4", x + dx, y + 5.2, 1.5, 2);
}

/**
 * The shop is shut and its window dim, so that its goods are never taken for loot.
 * @type {(ctx: Context, box: Box, corner: Point, awning: string, goods: string[]) => void}
 */
export function drawShopFront(ctx, box, [x, y], awning, goods) {
  const width = goods.length * SQUARE;
  box("#2c2e48", x + 1, y + 1, width - 2, 14);
  box(`${awning}48`, x + 1, y + 1, width - 2, 14);
  for (const [index, each] of goods.entries()) {
    const place = { x: x + (index + 0.5) * SQUARE, y: y + 10, scale: 0.95 };
    drawing(ctx, each, { ...place, alpha: 0.8, outline: 0 });
  }
  box(WALL_LIGHT, x + 0.6, y + 14.6, width - 1.2, 0.8);
  const stripes = 4 * goods.length + 1;
  const stripe = (width - 0.6) / stripes;
  for (let index = 0; index < stripes; index++) {
    ctx.fillStyle = index % 2 ? "#b4aeb4" : awning;
    ctx.beginPath();
    ctx.rect(x + 0.3 + index * stripe, y, stripe, 3.2);
    ctx.ellipse(x + 0.3 + (index + 0.5) * stripe, y + 3.1, stripe / 2, 1.4, 0, 0, Math.PI);
    ctx.fill();
  }
  box("#10102838", x + 0.3, y, width - 0.6, 1.1);
}
