/** A picture of each campaign level's new rule: a row of symbols in front of a shop. */

import { boxes, placed, SQUARE } from "./art/brush.js";
import { drawShopFront } from "./art/building.js";
import { GOODS } from "./art/goods.js";
import { FLOOR } from "./art/palette.js";
import { shopOf } from "./art/shops.js";
import { drawSymbol, prepare } from "./pictures.js";

/** @import { Context } from "./art/brush.js" */
/** @import { Colour } from "./model/types.js" */

const SQUARES = 5;

/**
 * From the tutorial on: the level's emblem, its shop, and its row. In a square, `+` lays one symbol
 * on another and `:` gives a colour.
 */
const LEVELS = [
  ["hero:yellow", "bookshop", ""],
  ["item:yellow", "jeweller", "hero:yellow east item:yellow east exit"],
  ["exit:green", "tram-stop", "hero:green exit:green . hero:purple exit:purple"],
  ["swap", "clockmaker", "time . north swap west"],
  ["hero:orange", "toy-shop", "hero:green speech . hero:orange low_door:orange"],
  ["crystal_ball", "fortune-teller", "hero:purple crystal_ball east out:green out:orange"],
  ["camera", "bank", "hero:yellow east camera camera time+ban"],
  ["eye", "guard-room", "camera camera time+ban camera camera"],
  ["out:purple", "observatory", "hero:purple out:purple east eye item:green"],
  ["pawn", "cinema", ". north+ban . pawn ."],
  ["item:purple", "outfitter", "item:green+ban hero:green east item:orange exit:purple"],
  ["doomed", "loading-bay", "hero:orange time east doomed doomed"],
  ["hero:purple", "arcade", "speech+ban . tick cross star"],
  ["vortex:orange", "food-court", "hero:orange vortex:orange swap vortex:orange hero:purple"],
  ["speech+ban", "gallery", "hero:yellow . speech+ban . hero:green"],
  ["pawn+ban", "magic-shop", "hero:orange speech+ban . pawn+ban hero:purple"],
  ["vortex:green+ban", "ice-rink", "vortex:green+ban hero:green east east east"],
  ["keep_off", "bakery", "hero:orange east keep_off keep_off+hero:green keep_off"],
];

/** @type {(ctx: Context, square: string) => void} */
function drawSquare(ctx, square) {
  for (const [name, colour] of square.split("+").map((each) => each.split(":"))) {
    drawSymbol(ctx, name, { colour: /** @type {Colour} */ (colour), alarm: true, side: "east" });
  }
}

/** @type {(canvas: HTMLCanvasElement, level: number) => void} */
export function paintEmblem(canvas, level) {
  const ctx = prepare(canvas, canvas.clientWidth, 1);
  placed(ctx, { x: SQUARE / 2, y: SQUARE / 2 }, () => drawSquare(ctx, LEVELS[level][0]));
}

/** @type {(canvas: HTMLCanvasElement, level: number) => void} */
export function paintRule(canvas, level) {
  const [, shop, row] = LEVELS[level];
  const { awning, goods } = shopOf(shop);
  const ctx = prepare(canvas, canvas.clientWidth, SQUARES, 2.2);
  const box = boxes(ctx);
  box(FLOOR, 0, SQUARE - 1, SQUARES * SQUARE, 2 * SQUARE);
  const shelf = Array.from({ length: SQUARES }, (_, index) => GOODS[goods[index % goods.length]]);
  drawShopFront(ctx, box, [0, 0], awning, shelf);
  for (const [index, square] of row.split(" ").entries()) {
    const place = { x: (index + 0.5) * SQUARE, y: 1.58 * SQUARE };
    placed(ctx, { ...place, scale: square.includes("hero") ? 1.08 : 0.95 }, () =>
      drawSquare(ctx, square),
    );
  }
}
