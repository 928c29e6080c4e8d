/** The backdrop and the tiles. While they stand still, a frame only copies a picture of them. */

import { drawBackdrop } from "./backdrop.js";
import { TileLayer } from "./tile-layer.js";

/** @import { Frame } from "../../play/surface.js" */
/** @import { State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */

export class Scenery {
  #tiles = new TileLayer();
  #picture = document.createElement("canvas").getContext("2d", { alpha: false });
  /** What the last frame showed, if nothing in it was moving, and what the picture shows. */
  #shown = "";
  #pictured = "";
  #looks = "";

  /** @type {TileLayer["show"]} */
  show(state, laidAt) {
    this.#tiles.show(state, laidAt);
    this.#looks = this.#tiles.looks;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {State} state
   * @param {Lens} lens
   * @param {Frame} frame
   * @returns {boolean} Whether another frame is needed.
   */
  draw(ctx, state, lens, frame) {
    const { width, height } = ctx.canvas;
    const scene = `${[width, height, frame.ratio, lens.locate([0, 0]), lens.size, this.#looks]}`;
    const paint = (/** @type {CanvasRenderingContext2D} */ on) => {
      drawBackdrop(on, frame, state.alarm);
      return this.#tiles.draw(on, lens, frame) || lens.moving;
    };
    const picture = this.#picture;
    if (scene !== this.#shown || !picture) {
      const moving = paint(ctx);
      [this.#shown, this.#pictured] = [moving ? "" : scene, ""];
      return moving;
    }
    if (scene !== this.#pictured) {
      Object.assign(picture.canvas, { width, height });
      picture.setTransform(ctx.getTransform());
      paint(picture);
      this.#pictured = scene;
    }
    ctx.save();
    ctx.resetTransform();
    ctx.drawImage(picture.canvas, 0, 0);
    ctx.restore();
    return false;
  }
}
