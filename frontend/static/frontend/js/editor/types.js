/** Drawings as their files hold them, and what the server tells of them. */

/** @import { Barrier, Colour, Direction, PlacedTile, Point, SquareKind } from "../magic-maze/model/types.js" */

/** @typedef {"in" | "out" | "escalator" | SquareKind | Barrier["kind"]} FeatureKind */

/**
 * @typedef {object} Feature
 * @property {FeatureKind} kind
 * @property {Point} at
 * @property {Colour} [colour]
 * @property {Point} [to]
 * @property {Direction} [side]
 * @property {Barrier["opens"]} [opens]
 */

/**
 * @typedef {object} Tile
 * @property {string} id
 * @property {boolean} [start]
 * @property {Colour} [colour]
 * @property {number} [level]
 * @property {string[]} plan
 * @property {Feature[]} [features]
 */

/** @typedef {{format: number, title: string, ruleset: string, tiles: Tile[]}} TileSet */
/** @typedef {{title: string, grid: string[], step_limit: number, start: Point | null}} Layout */

/**
 * @typedef {object} RulesetOffer
 * @property {string[]} features
 * @property {number[]} levels
 * @property {[least: number, most: number]} players
 * @property {boolean} shops
 * @property {boolean} shared_exit
 * @property {"none" | "tile" | "hero"} door_colour
 */

/** @typedef {{tiles: PlacedTile[], rules: RulesetOffer}} TilesPicture */
/** @typedef {{at: Point, par: number | null, allowed: boolean, unwinnable: boolean}} Start */
/** @typedef {{grid: string[], start?: Point | null, starts: Start[]}} LayoutPicture */

/** @typedef {{tile?: string | null, square: Point | null, message: string}} Problem */
/** @typedef {{revision: number, status: string, versions: string}} Standing The texts are markup. */

/** @typedef {{about: "clash" | "boards" | "gone", revision?: number, sides?: string}} Question */

/** @typedef {{at: Point, side?: Direction}} Target A square, or one of its edges. */

/**
 * What the page is opened with.
 * @template Drawing, Picture
 * @typedef {object} Opening
 * @property {Drawing} drawing
 * @property {Picture} picture
 * @property {Standing} standing
 * @property {Point[]} doors The squares of a tile that can hold a door.
 * @property {number} maxTiles
 * @property {string} backupKey
 */

export {};
