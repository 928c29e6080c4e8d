/** The tiles. Each is painted once into a bitmap, and again only when its look or size changes. */

import { OFFSETS } from "../../play/grid.js";
import { easeOut, progress } from "../../play/motion.js";
import { contextOf } from "../../play/surface.js";
import { SQUARE } from "../art/brush.js";
import { drawTile, lookOf, OVERHANG } from "../art/tile.js";
import { TILE_SIDE } from "../model/constants.js";
import { isExplored } from "../model/progress.js";

/** @import { Frame } from "../../play/surface.js" */
/** @import { Scene } from "../art/tile.js" */
/** @import { PlacedTile, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */

/**
 * @typedef {object} Entry
 * @property {PlacedTile} tile
 * @property {string} look
 * @property {string} painted The look that the bitmap has.
 * @property {number} laidAt
 * @property {HTMLCanvasElement} bitmap
 * @property {number} pixels Device pixels to a square in the bitmap; 0 before it is painted.
 */

const SLIDE_MS = 420;
const SLIDE_SQUARES = 3;
const SHADOW = "#00000070";
const MIDDLE = (TILE_SIDE - 1) / 2;

export class TileLayer {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Scene | undefined} */
  #scene;

  /**
   * @param {State} state
   * @param {number} laidAt When the tiles that are new began to slide into place.
   */
  show(state, laidAt) {
    const before = this.#entries;
    const scene = { ...state, explored: isExplored(state) };
    this.#scene = scene;
    this.#entries = new Map();
    for (const tile of state.tiles) {
      const key = `${tile.origin},${tile.turns},${tile.id}`;
      const look = lookOf(tile, scene);
      const entry = before.get(key) ?? {
        tile,
        painted: "",
        laidAt,
        bitmap: document.createElement("canvas"),
        pixels: 0,
      };
      this.#entries.set(key, { ...entry, look });
    }
  }

  /** A text that changes whenever a tile, or the look of one, does. */
  get looks() {
    return [...this.#entries].map(([key, { look }]) => key + look).join();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Lens} lens
   * @param {Frame} frame
   * @returns {boolean} Whether another frame is needed.
   */
  draw(ctx, { locate, size, moving }, { width, height, ratio, now }) {
    const scene = this.#scene;
    if (!scene) return false;
    const reach = (TILE_SIDE / 2 + OVERHANG) * size;
    const pixels = Math.round(size * ratio);
    const visible = [...this.#entries.values()].flatMap((entry) => {
      const [x, y] = locate([entry.tile.origin[0] + MIDDLE, entry.tile.origin[1] + MIDDLE]);
      const seen = x > -reach && y > -reach && x < width + reach && y < height + reach;
      return seen ? [{ entry, x, y, t: easeOut(progress(now, entry.laidAt, SLIDE_MS)) }] : [];
    });

    // After a zoom or the alarm, one tile is painted again in each frame, so that none is slow.
    const stale = visible.filter(
      ({ entry }) => entry.painted !== entry.look || (entry.pixels !== pixels && !moving),
    );
    if (stale.length) paint(stale[0].entry, scene, pixels);

    const side = TILE_SIDE * size;
    ctx.fillStyle = SHADOW;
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
      if (!entry.pixels) paint(entry, scene, pixels);
      const span = (entry.bitmap.width / entry.pixels) * size;
      // Smoothing is slow without a graphics card, and a copy at the same size needs none.
      ctx.imageSmoothingEnabled = false;
      const door = entry.tile.squares.find((square) => square.door?.way === "in")?.door;
      const [dx, dy] = OFFSETS[door?.side ?? "south"].map((each) => each * (t - 1) * SLIDE_SQUARES);
      ctx.globalAlpha = Math.min(1, 2 * t);
      ctx.drawImage(entry.bitmap, x + dx * size - span / 2, y + dy * size - span / 2, span, span);
    }
    ctx.globalAlpha = 1;
    return stale.length > 0 || visible.some(({ t }) => t < 1);
  }
}

/** @type {(entry: Entry, scene: Scene, pixels: number) => void} */
function paint(entry, scene, pixels) {
  const margin = Math.ceil(OVERHANG * pixels);
  entry.bitmap.width = entry.bitmap.height = TILE_SIDE * pixels + 2 * margin;
  entry.pixels = pixels;
  entry.painted = entry.look;
  const ctx = contextOf(entry.bitmap);
  ctx.setTransform(pixels / SQUARE, 0, 0, pixels / SQUARE, margin, margin);
  drawTile(ctx, entry.tile, scene);
}
