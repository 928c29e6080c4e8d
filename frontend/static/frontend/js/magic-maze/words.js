/** The names of things, in the reader's language. */

import { format, gettext, listed } from "../i18n.js";
import { isOver } from "../play/status.js";
import { DIRECTION_NAMES, isolated } from "../play/words.js";
import { COLOURS } from "./model/constants.js";
import { progressOf } from "./model/progress.js";

/** @import { Action, Colour, Player, Poll, State } from "./model/types.js" */

/** @type {Record<Colour, string>} */
export const COLOUR_NAMES = {
  // Translators: the four colours fill in "the %(colour)s hero" and "the %(colour)s item".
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
  return listed(hand.map((action) => ACTION_NAMES[action])) || gettext("no actions");
}

/** @type {(state: State, sender: Player) => string} */
export function nudgeInWords({ rules }, sender) {
  const isPing = rules.signal === "ping";
  const text = isPing ? gettext("%(name)s nudges you!") : gettext("%(name)s: do something!");
  return about(text, sender);
}

/** @type {(text: string, player: Player) => string} Fills in a sentence's `%(name)s`. */
export const about = (text, { name }) => format(text, { name: isolated(name) });

/** @type {(poll: Poll, players: Player[]) => string} */
export function pollInWords({ motion, agreed }, players) {
  const texts = {
    give_up: gettext("%(name)s wants to give up."),
    pause: gettext("%(name)s wants a pause. Your time would not count for the leaderboard."),
    resume: gettext("%(name)s is ready to play on."),
  };
  return about(texts[motion], players[agreed[0]]);
}

/** @param {State} state */
export function endingInWords({ ending }) {
  if (ending === "escaped") return gettext("Everybody is out. You win!");
  if (ending === "out_of_time") return gettext("Time is up.");
  if (ending === "dead_end") return gettext("A dead end: no door is left to explore.");
  if (ending === "gave_up") return gettext("The team gave up.");
  if (ending === "called_off") return gettext("The host ended the round.");
  if (ending === "too_long") return gettext("The match went on for too many moves.");
  if (ending === "no_exit") return gettext("A hero has no exit left.");
  if (ending === "collapsed")
    return gettext("You flipped the timer with no tiles marked, and the mall fell down.");
  return gettext("The match was abandoned.");
}

/** @param {State} state */
export function objectiveInWords(state) {
  const { rules } = state;
  if (isOver(state)) return endingInWords(state);
  if (state.paused_at !== null) return gettext("The match is paused.");
  if (state.far_sight) {
    const text = gettext(
      "Crystal ball: the %(hero)s hero can explore at any door (%(tiles)s left)",
    );
    return format(text, { hero: COLOUR_NAMES[state.far_sight.hero], tiles: state.far_sight.tiles });
  }
  if (COLOURS.some((hero) => progressOf(state, hero) === "hidden")) {
    return state.alarm
      ? gettext("Alarm! Explore to find the way out")
      : gettext("Explore to find the four items");
  }
  if (rules.other_colours) {
    return state.alarm
      ? gettext("Alarm! Each to an exit not their own")
      : gettext("Put all four on items not their own");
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
