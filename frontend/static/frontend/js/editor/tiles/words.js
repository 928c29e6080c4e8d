/** A tile's squares in words, for a screen reader. The names are those of the palette. */

import { format, gettext } from "../../i18n.js";
import { DIRECTIONS } from "../../play/grid.js";
import { featuresAt, isBuilt } from "./plan.js";

/** @import { Point } from "../../magic-maze/model/types.js" */
/** @import { Feature, Tile } from "../types.js" */

export const IN = gettext("IN");

const SIDES = {
  north: gettext("%(thing)s to the north"),
  east: gettext("%(thing)s to the east"),
  south: gettext("%(thing)s to the south"),
  west: gettext("%(thing)s to the west"),
};

/** @param {string} choice A brush or a colour. */
function nameOf(choice) {
  return document.querySelector(`.brush:has([value="${choice}"]) span`)?.textContent ?? choice;
}

/** @param {Feature} feature */
const named = ({ kind, colour }) => (colour ? `${nameOf(kind)} (${nameOf(colour)})` : nameOf(kind));

/** @type {(tile: Tile, at: Point) => string} */
export function describeSquare(tile, at) {
  const edges = DIRECTIONS.flatMap((side) => {
    const walls = isBuilt(tile, { at, side }) ? [nameOf("wall")] : [];
    const things = [...walls, ...featuresAt(tile, { at, side }).map(named)];
    return things.map((thing) => format(SIDES[side], { thing }));
  });
  const ground = nameOf(isBuilt(tile, { at }) ? "solid" : "floor");
  return [ground, ...featuresAt(tile, { at }).map(named), ...edges].join(", ");
}
