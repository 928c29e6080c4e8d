/** Which part of the mall is on screen. It fits the mall, or follows a hero, until the player pans. */

import { clamp } from "../../play/grid.js";
import { mallOf } from "../model/board.js";
import { boundsOf, clearPartOf, fitTiles, MARGIN } from "./fitting.js";
import { followFrom } from "./following.js";
import { Tween } from "./tween.js";

/** @import { Frame } from "../../play/surface.js" */
/** @import { PlacedTile, Point } from "../model/types.js" */
/** @import { Bounds } from "./fitting.js" */
/** @typedef {Pick<Frame, "width" | "height" | "ratio"> & {panels: Bounds[]}} Viewport */

const SMALLEST_SQUARE = 10;
const LARGEST_SQUARE = 110;
// Squares smaller than the first are hard to tap. A close view makes them the second.
const TAPPABLE_SQUARE = 40;
const CLOSE_SQUARE = 44;
const GLIDE_MS = 380;

export class Camera {
  following = true;
  /** @type {Point[]} A hero's square and their targets, to look at closely. None fits the mall. */
  focus = [];
  /** Whether the whole mall has squares too small to tap, and whether only a part is framed. */
  isCramped = false;
  isClose = false;
  /** @type {number | undefined} A close view keeps the zoom that the player chose. */
  #chosenSize;
  /** @type {Viewport} */
  #viewport = { width: 0, height: 0, ratio: 1, panels: [] };
  #bounds = boundsOf([[0, 0]]);
  /** The centre, in squares, and a square's side in CSS pixels. */
  #eye = new Tween([0, 0, SMALLEST_SQUARE]);
  /** @type {Tween<Point>[]} For each mall, from its coordinates to where it is drawn. */
  #shifts = [];

  /**
   * @param {PlacedTile[]} tiles
   * @param {Viewport} viewport
   * @param {number} now
   * @param {boolean} glide
   */
  frame(tiles, viewport, now, glide) {
    this.#viewport = viewport;
    const duration = glide ? GLIDE_MS : 0;
    const corners = this.#layOutMalls(tiles, now, duration);
    this.#bounds = boundsOf(corners);
    const { width, height, panels } = viewport;
    const screen = { left: 0, top: 0, right: width, bottom: height };
    const fit = fitTiles(corners, screen, panels);
    this.isCramped = fit.size < TAPPABLE_SQUARE;
    if (!this.following || fit.size <= 0) return;
    const closeSize = this.#chosenSize ?? (this.isCramped ? CLOSE_SQUARE : 0);
    this.isClose = this.focus.length > 0 && closeSize > fit.size;
    const { size, origin } = this.isClose
      ? this.#closeView(this.#whole(closeSize), clearPartOf(screen, panels))
      : fit;
    const [x, y] = [(width / 2 - origin[0]) / size, (height / 2 - origin[1]) / size];
    this.#eye.moveTo([x, y, this.#whole(size + 1e-6)], now, duration);
  }

  /** Takes over again at the next `frame`, and forgets the player's zoom. */
  reset() {
    this.following = true;
    this.#chosenSize = undefined;
  }

  /** @type {(size: number, room: Bounds) => {size: number, origin: Point}} */
  #closeView(size, room) {
    const { width, height } = this.#viewport;
    const [x, y] = this.#eye.goal;
    const focus = this.focus.map((at) => {
      const [dx, dy] = this.#shifts[mallOf(at)]?.goal ?? [0, 0];
      return /** @type {Point} */ ([at[0] + dx, at[1] + dy]);
    });
    const scene = { focus, mall: this.#bounds, room, size };
    return { size, origin: followFrom(scene, [width / 2 - x * size, height / 2 - y * size]) };
  }

  /**
   * Separate malls are far apart in coordinates, and are drawn next to each other along the
   * screen's longer side. Gives each tile's corner as drawn.
   * @type {(tiles: PlacedTile[], now: number, duration: number) => Point[]}
   */
  #layOutMalls(tiles, now, duration) {
    const upright = this.#viewport.height > this.#viewport.width;
    /** @type {Point[]} */
    const corners = [];
    for (const mall of new Set(tiles.map((tile) => mallOf(tile.origin)))) {
      const origins = tiles.map((tile) => tile.origin).filter((at) => mallOf(at) === mall);
      /** @type {Point} */
      let shift = [0, 0];
      if (corners.length) {
        const [laid, own] = [boundsOf(corners), boundsOf(origins)];
        shift = upright
          ? [
              Math.round((laid.left + laid.right - own.left - own.right) / 2),
              Math.ceil(laid.bottom - own.top),
            ]
          : [
              Math.ceil(laid.right - own.left),
              Math.round((laid.top + laid.bottom - own.top - own.bottom) / 2),
            ];
      }
      this.#shifts[mall] ??= new Tween(shift);
      this.#shifts[mall].moveTo(shift, now, duration);
      for (const [x, y] of origins) corners.push([x + shift[0], y + shift[1]]);
    }
    return corners;
  }

  /**
   * A square is a whole number of device pixels, so that tiles are sharp and meet exactly.
   * @param {number} size
   */
  #whole(size) {
    const { ratio } = this.#viewport;
    return Math.max(1, Math.floor(size * ratio)) / ratio;
  }

  /**
   * The camera at one moment.
   * @param {number} now
   */
  lens(now) {
    const { width, height, ratio } = this.#viewport;
    const [x, y, zoom] = this.#eye.at(now);
    const moving = [this.#eye, ...this.#shifts].some((tween) => tween.isMoving(now));
    const size = moving ? zoom : this.#whole(zoom + 1e-6);
    const left = Math.round((width / 2 - x * size) * ratio) / ratio;
    const top = Math.round((height / 2 - y * size) * ratio) / ratio;
    const shifts = this.#shifts.map((shift) => shift.at(now));
    return {
      size,
      moving,
      /** @type {(at: Point) => Point} The centre of a square, in CSS pixels. */
      locate(at) {
        const [dx, dy] = shifts[mallOf(at)] ?? [0, 0];
        return [left + (at[0] + dx + 0.5) * size, top + (at[1] + dy + 0.5) * size];
      },
    };
  }

  /**
   * Zooms about a point on screen, then pans. The mall can never be pushed out of sight.
   * @param {{by?: Point, zoom?: number, about?: Point, glide?: boolean}} move In CSS pixels.
   * @param {number} now
   */
  move({ by = [0, 0], zoom = 1, about, glide = false }, now) {
    const { width, height } = this.#viewport;
    const { left, top, right, bottom } = this.#bounds;
    const [x, y, before] = glide ? this.#eye.goal : this.#eye.at(now);
    const size = clamp(before * zoom, Math.min(before, SMALLEST_SQUARE), LARGEST_SQUARE);
    const [dx, dy] = about ? [about[0] - width / 2, about[1] - height / 2] : [0, 0];
    this.following = false;
    if (zoom !== 1) this.#chosenSize = size;
    this.#eye.moveTo(
      [
        clamp(x + dx / before - (dx + by[0]) / size, left + MARGIN, right - MARGIN),
        clamp(y + dy / before - (dy + by[1]) / size, top + MARGIN, bottom - MARGIN),
        size,
      ],
      now,
      glide ? GLIDE_MS / 2 : 0,
    );
  }

  /**
   * Pans just enough to bring a square on screen, with its neighbours.
   * @param {Point} at
   * @param {number} now
   */
  reveal(at, now) {
    if (this.following) return;
    const { width, height } = this.#viewport;
    const { locate, size } = this.lens(Number.POSITIVE_INFINITY);
    const [x, y] = locate(at);
    const room = Math.min(1.5 * size, width / 2, height / 2);
    /** @type {Point} */
    const by = [clamp(x, room, width - room) - x, clamp(y, room, height - room) - y];
    if (by[0] || by[1]) this.move({ by, glide: true }, now);
  }
}

/** @typedef {ReturnType<Camera["lens"]>} Lens */
