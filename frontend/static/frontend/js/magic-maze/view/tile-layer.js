/** The tiles. Each is painted once into a bitmap, and again only when its look or size changes. */

import { easeOut, progress } from "../../play/motion.js";
import { contextOf } from "../../play/surface.js";
import { placed, SQUARE } from "../art/brush.js";
import { NAVY } from "../art/palette.js";
import { drawTile, lookOf, OVERHANG } from "../art/tile.js";
import { TILE_SIDE } from "../model/constants.js";

/** @import { Frame } from "../../play/surface.js" */
/** @import { PlacedTile, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */

/**
 * @typedef {object} Entry
 * @property {PlacedTile} tile
 * @property {string} look
 * @property {number} laidAt
 * @property {HTMLCanvasElement} bitmap
 * @property {number} pixels Device pixels to a square in the bitmap; 0 when it must be painted.
 */

const TURN_MS = 380;
const MIDDLE = (TILE_SIDE - 1) / 2;

export class TileLayer {
  /** @type {Map<string, Entry>} */
  #entries = new Map();

  /**
   * @param {State} state
   * @param {number} laidAt When the tiles that are new began to turn into place.
   */
  show(state, laidAt) {
    const before = this.#entries;
    this.#entries = new Map();
    for (const tile of state.tiles) {
      const key = `${tile.origin},${tile.turns},${tile.id}`;
      const look = lookOf(tile, state);
      const entry = before.get(key) ?? {
        tile,
        look,
        laidAt,
        bitmap: document.createElement("canvas"),
        pixels: 0,
      };
      this.#entries.set(key, entry.look === look ? entry : { ...entry, look, pixels: 0 });
    }
  }

  /** A text that changes whenever a tile, or the look of one, does. */
  get looks() {
    return [...this.#entries].map(([key, { look }]) => key + look).join();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {State} state
   * @param {Lens} lens
   * @param {Frame} frame
   * @returns {boolean} Whether another frame is needed.
   */
  draw(ctx, state, { locate, size, moving }, { width, height, ratio, now }) {
    const reach = (TILE_SIDE / 2 + OVERHANG) * size;
    const pixels = Math.round(size * ratio);
    const visible = [...this.#entries.values()].flatMap((entry) => {
      const [x, y] = locate([entry.tile.origin[0] + MIDDLE, entry.tile.origin[1] + MIDDLE]);
      const seen = x > -reach && y > -reach && x < width + reach && y < height + reach;
      return seen ? [{ entry, x, y, t: easeOut(progress(now, entry.laidAt, TURN_MS)) }] : [];
    });

    // After a zoom, tiles are sharpened one in each frame, so that no frame is slow.
    const blurred = visible.filter(({ entry }) => entry.pixels && entry.pixels !== pixels);
    if (blurred.length && !moving) blurred[0].entry.pixels = 0;

    const side = TILE_SIDE * size;
    ctx.fillStyle = NAVY;
    for (const { x, y, t } of visible) {
      if (t === 1)
        ctx.fillRect(
          x - side / 2 + 0.14 * size,
          y - side / 2 + 0.2 * size,
          side + 0.1 * size,
          side + 0.16 * size,
        );
    }
    for (const { entry, x, y, t } of visible) {
      if (!entry.pixels) paint(entry, state, pixels);
      const span = (entry.bitmap.width / entry.pixels) * size;
      // Smoothing is slow without a graphics card, and a copy at the same size needs none.
      ctx.imageSmoothingEnabled = t < 1;
      const turning = {
        x,
        y,
        angle: ((t - 1) * Math.PI) / 2,
        scale: 0.4 + 0.6 * t,
        alpha: Math.min(1, 3 * t),
      };
      placed(ctx, turning, () => ctx.drawImage(entry.bitmap, -span / 2, -span / 2, span, span));
    }
    return blurred.length > 0 || visible.some(({ t }) => t < 1);
  }
}

/** @type {(entry: Entry, state: State, pixels: number) => void} */
function paint(entry, state, pixels) {
  const margin = Math.ceil(OVERHANG * pixels);
  entry.bitmap.width = entry.bitmap.height = TILE_SIDE * pixels + 2 * margin;
  entry.pixels = pixels;
  const ctx = contextOf(entry.bitmap);
  ctx.setTransform(pixels / SQUARE, 0, 0, pixels / SQUARE, margin, margin);
  drawTile(ctx, entry.tile, state);
}
