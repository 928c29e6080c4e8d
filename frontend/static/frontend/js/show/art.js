/** Gives each `data-art` element its picture: `smiley 7`, `ware green`, `hero green sad carries`. */

import { element } from "../dom.js";
import { paintSymbol } from "../magic-maze/pictures.js";
import { RIVAL_COLOURS, rivalColour } from "../maze/draw.js";
import { drawSmiley } from "../play/smiley.js";
import { contextOf } from "../play/surface.js";

/** @import { SymbolLook } from "../magic-maze/pictures.js" */

const SIZE = 160;

const painted = new Set();

/**
 * Each picture is painted once and becomes a style rule, since a crowd shows hundreds a second.
 * @param {ParentNode} root
 */
export function paintArt(root) {
  for (const each of root.querySelectorAll("[data-art]")) {
    const asked = each.getAttribute("data-art") ?? "";
    const name = asked.replace(/\d+/, (id) => String(Number(id) % RIVAL_COLOURS.length));
    each.setAttribute("data-art", name);
    if (painted.has(name)) continue;
    painted.add(name);
    const rule = `[data-art="${name}"] { background-image: url("${paint(name).toDataURL()}") }`;
    document.styleSheets[0].insertRule(rule);
  }
}

/** @param {string} name */
function paint(name) {
  const canvas = element("canvas", { width: `${2 * SIZE}`, height: `${2 * SIZE}` });
  const [symbol, colour, mood, carries] = name.split(" ");
  if (symbol === "smiley") {
    drawSmiley(contextOf(canvas), SIZE, SIZE, SIZE * 0.95, { colour: rivalColour(Number(colour)) });
  } else {
    const look = /** @type {SymbolLook} */ ({ colour, mood, carries: carries && colour });
    paintSymbol(canvas, symbol, look, SIZE);
  }
  return canvas;
}
