/** A canvas that is sharp at any pixel ratio, and is drawn only when something has changed. */

/**
 * @typedef {object} Frame
 * @property {number} width In the units that the context draws in.
 * @property {number} height
 * @property {number} ratio Device pixels to one of those units.
 * @property {number} now The animation clock, as `performance.now()`.
 */

/**
 * @callback Draw
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @returns {boolean} Whether something is still moving, so that another frame is needed.
 */

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new Error("This browser cannot draw on a canvas.");
  return ctx;
}

export class Surface {
  #canvas;
  #ctx;
  #draw;
  #logicalWidth;
  #request = 0;

  /**
   * The style sheet must set the canvas's size, with no border or padding.
   * @param {HTMLCanvasElement} canvas
   * @param {Draw} draw
   * @param {{logicalWidth?: number}} [options] Draw in units of which this many span the canvas,
   *   whatever its size on screen. Without it, the units are CSS pixels.
   */
  constructor(canvas, draw, { logicalWidth } = {}) {
    this.#canvas = canvas;
    this.#ctx = contextOf(canvas);
    this.#draw = draw;
    this.#logicalWidth = logicalWidth;
    new ResizeObserver(() => this.invalidate()).observe(canvas);
    this.#watchPixelRatio();
  }

  /** Asks for a frame. Any number of calls before it is drawn cost one. */
  invalidate() {
    this.#request ||= requestAnimationFrame(() => this.#paint());
  }

  /** The canvas's size in drawing units, and the device pixels to one unit. */
  measure() {
    const box = this.#canvas.getBoundingClientRect();
    const pixelsWide = Math.round(box.width * devicePixelRatio);
    const pixelsHigh = Math.round(box.height * devicePixelRatio);
    const width = this.#logicalWidth ?? box.width;
    const ratio = pixelsWide / width || 1;
    return { width, height: pixelsHigh / ratio, ratio, pixelsWide, pixelsHigh };
  }

  #paint() {
    this.#request = 0;
    const { width, height, ratio, pixelsWide, pixelsHigh } = this.measure();
    if (!pixelsWide || !pixelsHigh) return;
    if (this.#canvas.width !== pixelsWide) this.#canvas.width = pixelsWide;
    if (this.#canvas.height !== pixelsHigh) this.#canvas.height = pixelsHigh;
    this.#ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
    if (this.#draw(this.#ctx, { width, height, ratio, now: performance.now() })) this.invalidate();
  }

  /** The ratio changes with the browser's zoom, and when the window moves to another screen. */
  #watchPixelRatio() {
    // Weakly, or a page that shows one match after another would keep every board.
    const surface = new WeakRef(this);
    const changed = () => {
      const alive = surface.deref();
      alive?.invalidate();
      if (alive) alive.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
    });
  }
}
