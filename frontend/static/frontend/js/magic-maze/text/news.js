/** What an event did, in words. */

import { format, gettext, listed } from "../../i18n.js";
import { distance, isDirection } from "../../play/grid.js";
import { formatClock } from "../model/clock.js";
import {
  ACTION_NAMES,
  about,
  COLOUR_NAMES,
  endingInWords,
  handInWords,
  nudgeInWords,
  pollInWords,
} from "../words.js";
import { contentsOf, describeDoom } from "./describe.js";

/** @import { Change, MatchEvent } from "../model/types.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session After the event.
 * @param {MatchEvent} event
 * @param {boolean} everyMove Otherwise only what changes the game is told.
 */
export function newsOf(session, event, everyMove) {
  const changes = event.changes.filter(
    ({ type }) => everyMove || (type !== "hero_moved" && type !== "doomed_changed"),
  );
  return changes
    .map((change) => changeInWords(session, change, event))
    .filter(Boolean)
    .join(" ");
}

/** @type {(session: Session, change: Change, event: MatchEvent) => string} */
export function changeInWords({ confirmed: state, seat, players, hand }, change, event) {
  switch (change.type) {
    case "started":
      return format(gettext("Go! Your actions: %(hand)s."), { hand: handInWords(hand) });
    case "ended":
      return endingInWords(state);
    case "hero_moved": {
      const { hero, action, origin, to } = change;
      const values = {
        colour: COLOUR_NAMES[hero],
        action: ACTION_NAMES[action],
        squares: distance(origin, to),
        place: contentsOf(state, to, hero),
      };
      const text = isDirection(action)
        ? // Translators: as in "The green hero goes north 3. There: floor."
          gettext("The %(colour)s hero goes %(action)s %(squares)s. There: %(place)s.")
        : // Translators: by escalator, or by vortex.
          gettext("The %(colour)s hero goes by %(action)s. There: %(place)s.");
      return format(text, values);
    }
    case "hero_left":
      return format(gettext("The %(colour)s hero is out."), { colour: COLOUR_NAMES[change.hero] });
    case "tile_placed": {
      const features = change.tile.squares.filter((square) => square.kind);
      const things = listed(features.map((square) => contentsOf(state, square.at)));
      return things
        ? format(gettext("A new tile, with: %(things)s."), { things })
        : gettext("A new tile.");
    }
    case "item_taken":
      return format(gettext("The %(colour)s item is taken."), {
        colour: COLOUR_NAMES[change.colour],
      });
    case "alarm_sounded":
      return gettext("The alarm sounds, and the exits open.");
    case "barrier_lifted": {
      const barriers = state.tiles.flatMap((tile) => tile.barriers);
      return barriers.some(({ id, kind }) => id === change.id && kind === "gate")
        ? gettext("A gate opens.")
        : "";
    }
    case "clock_set":
      return format(gettext("The clock shows %(time)s."), {
        time: formatClock(change.ends_at - event.at),
      });
    case "talk_opened":
      return gettext("You may talk until the next action.");
    case "talk_closed":
      return gettext("Silence.");
    case "signalled":
      return change.seat === seat ? nudgeInWords(state, players[change.sender]) : "";
    case "hands_changed":
      return format(gettext("Your actions are now: %(hand)s."), { hand: handInWords(hand) });
    case "far_sight_changed":
      return change.far_sight ? gettext("The crystal ball can explore at any door.") : "";
    case "tiles_returned":
      return gettext("Two tiles have vanished. You can find them again.");
    case "doomed_changed":
      return describeDoom(state);
    case "seat_left":
      return about(gettext("%(name)s has left. A bot plays on."), players[change.seat]);
    case "vote_changed":
      if (change.next_vote_at > event.at) return gettext("Not everybody agreed.");
      if (change.vote?.agreed.length !== 1) return "";
      return seat === null || seat === event.seat
        ? pollInWords(change.vote, players)
        : `${pollInWords(change.vote, players)} ${gettext("Y agrees, and N refuses.")}`;
    case "paused":
      return gettext("The match is paused.");
    case "resumed":
      return gettext("The pause is over.");
    default:
      return "";
  }
}
