/** The board's colours, and the shape that goes with each hero's. */

/** @import { Shape } from "../../play/smiley.js" */
/** @import { Colour } from "../model/types.js" */

export const INK = "#0b0b22";
export const NIGHT = "#07071a";
export const WHITE = "#ffffff";
export const GOLD = "#FFD700";
export const CYAN = "#00ffff";
export const RED = "#ff4040";
export const MINT = "#7dffa8";
export const FLOOR = "#e6dfd2";

/** @typedef {{shape: Shape, main: string, light: string, dark: string, floor: string}} Livery */

/** @type {Record<Colour, Livery>} */
export const LIVERIES = {
  yellow: { shape: "circle", main: "#ffe62e", light: "#fff7b0", dark: "#9c7a00", floor: "#e6e0b4" },
  orange: { shape: "square", main: "#ff8a1e", light: "#ffcf9a", dark: "#b04e00", floor: "#ebcfb8" },
  green: {
    shape: "triangle",
    main: "#35d461",
    light: "#b4f7c6",
    dark: "#12823a",
    floor: "#bfdfc5",
  },
  purple: {
    shape: "diamond",
    main: "#bd6bff",
    light: "#e6c8ff",
    dark: "#7028b8",
    floor: "#d6c8e8",
  },
};

/** @type {Livery} For what belongs to no hero. */
const PLAIN = { shape: "circle", main: "#c8f2ff", light: WHITE, dark: "#5a9ab8", floor: FLOOR };

/** @param {Colour | null | undefined} colour */
export function liveryOf(colour) {
  return colour ? LIVERIES[colour] : PLAIN;
}
