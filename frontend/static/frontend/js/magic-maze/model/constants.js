/** What is the same in every ruleset. */

import { DIRECTIONS } from "../../play/grid.js";

export const TILE_SIDE = 4;
/** @type {import("./types.js").Colour[]} */
export const COLOURS = ["yellow", "orange", "green", "purple"];
/** @type {import("./types.js").Action[]} */
export const ACTIONS = [...DIRECTIONS, "explore", "escalator", "vortex"];
