/** Shows my moves before the server has answered them. */

import { same } from "../../play/grid.js";
import { isRunning } from "./clock.js";
import { actsFrom } from "./targets.js";

/** @import { Act, State } from "./types.js" */

/**
 * The state if the server accepts my unanswered acts. One that it will refuse, because somebody
 * moved that hero first, is passed over, and so the hero slides back. Only heroes' squares are
 * predicted: tiles are secret, and items and the clock are never shown and then taken away.
 * @param {State} confirmed
 * @param {Iterable<Act>} pending In the order sent.
 * @returns {State}
 */
export function predict(confirmed, pending) {
  let state = confirmed;
  for (const { action, hero, from, to } of pending) {
    if (!isRunning(state) || action === "explore") continue;
    const possible = same(state.heroes[hero], from) ? actsFrom(state, hero, from, action) : [];
    if (possible.some((act) => same(act.to, to))) {
      state = { ...state, heroes: { ...state.heroes, [hero]: to } };
    }
  }
  return state;
}
