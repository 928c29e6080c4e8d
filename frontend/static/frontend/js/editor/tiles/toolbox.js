/** The brushes that the ruleset offers, their icons, and the one in hand. */

import { find } from "../../dom.js";
import { boxes, label, placed, SQUARE, sprite } from "../../magic-maze/art/brush.js";
import { GOLD } from "../../magic-maze/art/palette.js";
import { paintMarkup, paintSymbol } from "../../magic-maze/pictures.js";
import { contextOf } from "../../play/surface.js";
import { brushes, chosen, palette, showHint, wholeNumber } from "../palette.js";
import { pictures } from "./pictures.js";
import { IN } from "./words.js";

/** @import { Context } from "../../magic-maze/art/brush.js" */
/** @import { Colour } from "../../magic-maze/model/types.js" */
/** @import { Brush } from "./brushes.js" */

const STONE = "#41455e";

/** @type {Record<string, (ctx: Context) => void>} Icons that no game draws. They go on bare floor. */
const OWN_ICONS = {
  wall: (ctx) => boxes(ctx)(STONE, -1.5, -SQUARE / 2, 3, SQUARE),
  solid: (ctx) => boxes(ctx)(STONE, -7, -7, 14, 14),
  floor: () => {},
  erase: (ctx) => sprite(ctx, "cross"),
  in: (ctx) => placed(ctx, { scale: 1.3 }, () => label(ctx, IN, GOLD)),
};

const colours = find(palette, "#colours", HTMLFieldSetElement);
const gateFields = find(palette, "#gate-fields");
const seconds = find(palette, "[name=seconds]", HTMLInputElement);

/** @param {string} kind */
function takesColour(kind) {
  if (kind === "out") return pictures.rules.door_colour !== "none";
  if (kind === "exit") return !pictures.rules.shared_exit;
  return ["item", "vortex", "timer_wall"].includes(kind);
}

/** @returns {Brush} A brush with the palette's settings. By default, the one in hand. */
export function brushOf(name = chosen("brush")) {
  const kind = /** @type {Brush["kind"]} */ (name);
  const colour = /** @type {Colour} */ (find(colours, ":checked", HTMLInputElement).value);
  if (kind !== "gate") return takesColour(kind) ? { kind, colour } : { kind };
  const conditions = {
    seconds: { seconds: wholeNumber(seconds) },
    item: { item: colour },
    alarm: { alarm: true },
  };
  return { kind, opens: conditions[/** @type {keyof typeof conditions} */ (chosen("opens"))] };
}

function show() {
  for (const { label: holder, input, icon } of brushes) {
    const drawOwnIcon = OWN_ICONS[input.value];
    holder.hidden = !drawOwnIcon && !pictures.rules.features.includes(input.value);
    if (holder.hidden && input.checked) brushes[0].input.checked = true;
    const look = input.value === "low_door" ? { colour: /** @type {Colour} */ ("orange") } : {};
    paintSymbol(icon, input.value, { ...pictures.rules, ...brushOf(input.value), ...look }, 36);
    drawOwnIcon?.(contextOf(icon));
  }
  const { kind, opens } = brushOf();
  gateFields.hidden = kind !== "gate";
  seconds.disabled = !opens?.seconds;
  showHint();
}

let shownRules = pictures.rules;
pictures.addEventListener("change", () => {
  if (shownRules !== pictures.rules) show();
  shownRules = pictures.rules;
});
palette.addEventListener("change", () => {
  show();
  gateFields.scrollIntoView({ block: "nearest" });
});
paintMarkup(colours);
show();
