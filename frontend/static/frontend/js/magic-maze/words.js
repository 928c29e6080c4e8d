/** The names of things, in the reader's language. */

import { format, gettext } from "../i18n.js";

/** @import { Action, Colour, Player, State } from "./model/types.js" */

/** @type {Record<Colour, string>} */
export const COLOUR_NAMES = {
  yellow: gettext("yellow"),
  orange: gettext("orange"),
  green: gettext("green"),
  purple: gettext("purple"),
};

/** @type {Record<Action, string>} */
export const ACTION_NAMES = {
  north: gettext("north"),
  east: gettext("east"),
  south: gettext("south"),
  west: gettext("west"),
  explore: gettext("explore"),
  escalator: gettext("escalator"),
  vortex: gettext("vortex"),
};

/** @param {Action[]} hand */
export function handInWords(hand) {
  return hand.map((action) => ACTION_NAMES[action]).join(", ") || gettext("no actions");
}

/** @param {Player} sender */
export function nudgeInWords(sender) {
  return format(gettext("%(name)s: do something!"), { name: sender.name });
}

/** @param {State} state */
export function endingInWords({ ending }) {
  if (ending === "escaped") return gettext("Everybody is out. You win!");
  if (ending === "out_of_time") return gettext("Time is up.");
  if (ending === "dead_end") return gettext("A dead end: no door is left to explore.");
  return gettext("The match was abandoned.");
}
