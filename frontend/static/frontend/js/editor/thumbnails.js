/** Draws each `data-picture` in lists and previews, with the games' own renderers. */

import { element } from "../dom.js";
import { paintTile } from "../magic-maze/pictures.js";
import { MazeCanvas } from "../maze/draw.js";

/** @import { LayoutPicture, TilesPicture } from "./types.js" */

const TILES_IN_A_LIST = 5;

/** @param {ParentNode} within */
export function drawThumbnails(within) {
  for (const holder of within.querySelectorAll(".thumbnails")) {
    /** @type {TilesPicture | LayoutPicture} */
    const picture = JSON.parse(holder.getAttribute("data-picture") ?? "");
    const addCanvas = () => holder.appendChild(element("canvas"));
    if ("grid" in picture) {
      new MazeCanvas(addCanvas()).show({ grid: picture.grid, player: picture.start ?? undefined });
    } else {
      const shown = holder.matches(".large") ? Infinity : TILES_IN_A_LIST;
      for (const tile of picture.tiles.slice(0, shown)) paintTile(addCanvas(), tile, picture.rules);
    }
  }
}
