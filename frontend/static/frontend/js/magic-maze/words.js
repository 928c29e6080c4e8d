/** The names of things, in the reader's language. */

import { format, gettext } from "../i18n.js";
import { isOver } from "../play/status.js";
import { DIRECTION_NAMES } from "../play/words.js";
import { goalsOf } from "./model/board.js";
import { COLOURS } from "./model/constants.js";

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
  ...DIRECTION_NAMES,
  explore: gettext("explore"),
  escalator: gettext("escalator"),
  vortex: gettext("vortex"),
};

/** @param {Action[]} hand */
export function handInWords(hand) {
  return hand.map((action) => ACTION_NAMES[action]).join(", ") || gettext("no actions");
}

/** @type {(state: State, sender: Player) => string} */
export function nudgeInWords({ rules }, { name }) {
  const isPing = rules.signal === "ping";
  const text = isPing ? gettext("%(name)s pings you!") : gettext("%(name)s: do something!");
  return format(text, { name });
}

/** @param {State} state */
export function endingInWords({ ending }) {
  if (ending === "escaped") return gettext("Everybody is out. You win!");
  if (ending === "out_of_time") return gettext("Time is up.");
  if (ending === "dead_end") return gettext("A dead end: no door is left to explore.");
  return gettext("The match was abandoned.");
}

/** @param {State} state */
export function objectiveInWords(state) {
  const { rules } = state;
  if (isOver(state)) return endingInWords(state);
  if (state.far_sight) {
    const text = gettext(
      "Crystal ball: the %(hero)s hero can explore at any door (%(tiles)s left)",
    );
    return format(text, { hero: COLOUR_NAMES[state.far_sight.hero], tiles: state.far_sight.tiles });
  }
  if (COLOURS.some((hero) => !goalsOf(state, hero).length)) {
    return state.alarm
      ? gettext("Alarm! Explore to find the way out")
      : gettext("Explore to find the four items");
  }
  if (state.alarm) {
    return rules.shared_exit
      ? gettext("Alarm! Everybody to the yellow exit")
      : gettext("Alarm! Each hero to their exit");
  }
  return rules.theft === "together"
    ? gettext("Put all four on their items at once")
    : gettext("Take each hero to their item");
}
