/** Tiles as the server lays them, which is what the renderer draws. Each is asked for once. */

import { paintTile } from "../../magic-maze/pictures.js";
import { ask, keepingUp } from "../server.js";
import { draft, opening, urls } from "../workbench.js";

/** @import { PlacedTile } from "../../magic-maze/model/types.js" */
/** @import { RulesetOffer, Tile, TileSet, TilesPicture } from "../types.js" */

const MAX_REMEMBERED = 2000;

/** @type {Map<string, PlacedTile>} */
const laid = new Map();
/** @type {Map<string, RulesetOffer>} */
const offers = new Map();
/** @type {WeakMap<HTMLCanvasElement, unknown[]>} What each canvas shows. */
const shown = new WeakMap();

/** Dispatches `change` when more can be drawn. */
export const pictures = Object.assign(new EventTarget(), {
  /** What the drawing's ruleset offers. Just after a switch, it is still the last one's. */
  rules: /** @type {TilesPicture} */ (opening.picture).rules,
});

/** @type {(asked: TileSet, picture: TilesPicture) => void} */
function remember({ ruleset, tiles }, picture) {
  offers.set(ruleset, picture.rules);
  for (const [index, tile] of tiles.entries()) laid.set(JSON.stringify(tile), picture.tiles[index]);
}

/** @param {Tile} tile */
export const isLaid = (tile) => laid.has(JSON.stringify(tile));

/**
 * Leaves the canvas as it is until the server has laid the tile.
 * @param {HTMLCanvasElement} canvas
 * @param {Tile} tile
 * @param {number} size In CSS pixels.
 */
export function showTile(canvas, tile, size) {
  const picture = laid.get(JSON.stringify(tile));
  const look = [picture, pictures.rules, size];
  if (!picture || shown.get(canvas)?.every((part, index) => part === look[index])) return;
  shown.set(canvas, look);
  paintTile(canvas, picture, pictures.rules, size);
}

function announce() {
  pictures.rules = offers.get(draft.value.ruleset) ?? pictures.rules;
  pictures.dispatchEvent(new Event("change"));
}

const fetchMissing = keepingUp(async () => {
  if (laid.size > MAX_REMEMBERED) laid.clear();
  /** @type {TileSet} */
  const tileSet = draft.value;
  const missing = { ...tileSet, tiles: tileSet.tiles.filter((tile) => !isLaid(tile)) };
  if (!missing.tiles.length && offers.has(tileSet.ruleset)) return;
  remember(missing, await ask(urls.picture, { drawing: JSON.stringify(missing) }));
  announce();
});

remember(opening.drawing, opening.picture);
draft.addEventListener("change", () => {
  announce();
  fetchMissing();
});
draft.addEventListener("select", announce);
