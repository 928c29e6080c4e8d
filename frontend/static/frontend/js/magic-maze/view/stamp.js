/** A drawing that is painted once for each of its looks, and then only copied. */

import { contextOf } from "../../play/surface.js";

// In art pixels, from the drawing's origin to the stamp's edge.
const REACH = 15;
const LOOKS_KEPT = 12;

export class Stamp {
  /** @type {Map<string, HTMLCanvasElement>} */
  #bitmaps = new Map();

  /**
   * @param {CanvasRenderingContext2D} ctx About the drawing's origin, and not turned.
   * @param {string} look Differs whenever `paint` would paint something else.
   * @param {(ctx: CanvasRenderingContext2D) => void} paint
   */
  draw(ctx, look, paint) {
    const { a: scale, e: x, f: y } = ctx.getTransform();
    const reach = Math.ceil(REACH * scale);
    const key = `${look} ${scale}`;
    let bitmap = this.#bitmaps.get(key);
    if (!bitmap) {
      if (this.#bitmaps.size === LOOKS_KEPT) this.#bitmaps.clear();
      bitmap = document.createElement("canvas");
      bitmap.width = bitmap.height = 2 * reach;
      this.#bitmaps.set(key, bitmap);
      const own = contextOf(bitmap);
      own.setTransform(scale, 0, 0, scale, reach, reach);
      paint(own);
    }
    ctx.save();
    ctx.resetTransform();
    ctx.drawImage(bitmap, Math.round(x) - reach, Math.round(y) - reach);
    ctx.restore();
  }
}
