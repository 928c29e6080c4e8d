/** The shortest way for a hero, with everybody's actions, over what has been explored. */

import { boardOf, isUsedUp } from "../model/board.js";
import { ACTIONS } from "../model/constants.js";
import { actsFrom } from "../model/targets.js";

/** @import { Act, Colour, Point, State } from "../model/types.js" */

/**
 * For each square that the hero can reach, nearest first, the acts that lead there. No way stops
 * on an unused time square in passing, since that would spend it.
 * @param {State} state
 * @param {Colour} hero
 * @param {Point} start
 */
export function routesFrom(state, hero, start) {
  /** @type {Map<string, {at: Point, acts: Act[]}>} */
  const routes = new Map([[`${start}`, { at: start, acts: [] }]]);
  for (const { at, acts } of routes.values()) {
    const square = boardOf(state).square(at);
    if (acts.length && square?.kind === "time" && !isUsedUp(state, square)) continue;
    for (const action of ACTIONS.filter((each) => each !== "explore")) {
      for (const act of actsFrom(state, hero, at, action)) {
        if (act.to && !routes.has(`${act.to}`))
          routes.set(`${act.to}`, { at: act.to, acts: [...acts, act] });
      }
    }
  }
  return [...routes.values()];
}
