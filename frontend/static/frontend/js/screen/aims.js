/** What the controllers are aiming at, each in its player's mark. */

import { legalActs, targetOf } from "../magic-maze/model/targets.js";
import { seatColour } from "../play/controller.js";
import { same } from "../play/grid.js";

/** @import { Act, Player, State } from "../magic-maze/model/types.js" */
/** @import { Aim } from "../magic-maze/view/aims.js" */

// A phone that drops out never takes its aim back.
const LIFETIME_MS = 10_000;

export class Aims {
  /** @type {Map<number, {act: Act, since: number}>} By seat. */
  #aims = new Map();

  /** @type {(seat: number, act: Act | null, now: number) => void} */
  set(seat, act, now) {
    if (act) this.#aims.set(seat, { act, since: now });
    else this.#aims.delete(seat);
  }

  /**
   * An aim lapses for good once its move cannot be made.
   * @type {(state: State, players: Player[], now: number) => Aim[]}
   */
  marks(state, players, now) {
    return [...this.#aims].flatMap(([seat, { act, since }]) => {
      const choices = legalActs(state, seat, now).filter(
        ({ action, hero, from }) =>
          action === act.action && hero === act.hero && same(from, act.from),
      );
      if (now > since + LIFETIME_MS || !choices.some(({ to }) => `${to}` === `${act.to}`)) {
        this.#aims.delete(seat);
        return [];
      }
      return {
        from: act.from,
        at: targetOf(state, act),
        choices: choices.map((choice) => targetOf(state, choice)),
        name: players[seat].name,
        colour: seatColour(seat),
      };
    });
  }
}
