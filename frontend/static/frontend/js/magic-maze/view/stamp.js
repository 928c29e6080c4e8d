/** A drawing that is painted once, and copied for as long as it looks the same. */

import { contextOf } from "../../play/surface.js";

// In art pixels, from the drawing's origin to the stamp's edge.
const REACH = 15;

export class Stamp {
  #bitmap = document.createElement("canvas");
  #painted = "";

  /**
   * @param {CanvasRenderingContext2D} ctx About the drawing's origin, and not turned.
   * @param {string} look Differs whenever `paint` would paint something else.
   * @param {(ctx: CanvasRenderingContext2D) => void} paint
   */
  draw(ctx, look, paint) {
    const { a: scale, e: x, f: y } = ctx.getTransform();
    const reach = Math.ceil(REACH * scale);
    if (this.#painted !== `${look} ${scale}`) {
      this.#painted = `${look} ${scale}`;
      this.#bitmap.width = this.#bitmap.height = 2 * reach;
      const own = contextOf(this.#bitmap);
      own.setTransform(scale, 0, 0, scale, reach, reach);
      paint(own);
    }
    ctx.save();
    ctx.resetTransform();
    ctx.drawImage(this.#bitmap, Math.round(x) - reach, Math.round(y) - reach);
    ctx.restore();
  }
}
