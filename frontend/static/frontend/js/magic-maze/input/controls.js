/** What a player can do, on whichever device: select a hero, aim at a target, and act. */

import { gettext } from "../../i18n.js";
import { isDirection, OPPOSITE, same, step } from "../../play/grid.js";
import { legalActs } from "../model/targets.js";

/** @import { Act, Action, Colour, Direction, Point } from "../model/types.js" */
/** @import { Session } from "../session.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(hero: Colour) => void} selected
 * @property {(act: Act, choice: number, choices: number) => void} aimed
 * @property {(act: Act) => void} acted
 * @property {(message: string, at?: Point) => void} refused
 */

export class Controls {
  /** @type {Colour | null} */
  #selected = null;
  /** @type {Act | null} */
  #aim = null;
  #session;
  #listener;

  /**
   * @param {Session} session
   * @param {Listener} listener
   */
  constructor(session, listener) {
    this.#session = session;
    this.#listener = listener;
  }

  /** The hero that my actions go to. One who has left is no longer selected. */
  get selected() {
    return this.#selected && this.#session.state.heroes[this.#selected] ? this.#selected : null;
  }

  /** What my actions could do to the selected hero now. */
  get targets() {
    const { state, seat } = this.#session;
    return legalActs(state, seat, this.#session.now()).filter((act) => act.hero === this.selected);
  }

  /** The target that waits to be confirmed. It lapses when somebody moves the hero. */
  get aim() {
    const aim = this.#aim;
    if (!aim) return null;
    const matches = (/** @type {Act} */ act) =>
      act.action === aim.action && same(act.from, aim.from) && `${act.to}` === `${aim.to}`;
    return this.targets.find(matches) ?? null;
  }

  /** @param {Colour | null} hero */
  select(hero) {
    this.#selected = hero;
    this.#aim = null;
    this.#listener.changed();
    if (this.selected) this.#listener.selected(this.selected);
  }

  /** Drops the aim, or else the selection. */
  cancel() {
    this.select(this.aim ? this.selected : null);
  }

  /**
   * A direction goes one square. An action with several targets picks the next of them.
   * @param {Action} action
   */
  use(action) {
    const choices = this.choices(action);
    if (isDirection(action) || !choices.length) this.attempt(action);
    else if (choices.length === 1) this.act(choices[0]);
    else this.pick(action);
  }

  /**
   * Aims at an action's next target, and after the last at the first again.
   * @param {Action} action
   */
  pick(action) {
    const choices = this.choices(action);
    if (choices.length) this.#choose(choices, (this.#aimedAmong(choices) + 1) % choices.length);
    else this.attempt(action);
  }

  /**
   * Aims one square further in a direction, or one nearer if the aim lies the other way.
   * @param {Direction} way
   */
  aimFurther(way) {
    const [ahead, behind] = [this.choices(way), this.choices(OPPOSITE[way])];
    const back = this.#aimedAmong(behind);
    if (!this.#session.state.rules.slides) this.use(way);
    else if (back > 0) this.#choose(behind, back - 1);
    else if (back === 0) this.cancel();
    else if (!ahead.length) this.attempt(way);
    else this.#choose(ahead, Math.min(this.#aimedAmong(ahead) + 1, ahead.length - 1));
  }

  /** @param {Act | null} act One of the targets, or none. */
  aimAt(act) {
    this.#aim = act;
    this.#listener.changed();
  }

  confirm() {
    const { aim } = this;
    if (aim) this.act(aim);
  }

  /**
   * Asks for something that may not be highlighted. The server knows why not, and says so. It may
   * agree, as when a step follows an exploration whose tile has not arrived yet.
   * @param {Action} action
   * @param {Point} [to]
   */
  attempt(action, to) {
    const hero = this.selected;
    const from = hero && this.#session.state.heroes[hero];
    if (!hero || !from) this.#listener.refused(gettext("Choose a hero first."));
    else
      this.act({
        action,
        hero,
        from,
        to: to ?? (isDirection(action) ? step(from, action) : undefined),
      });
  }

  /** @param {Act} act */
  act(act) {
    this.#aim = null;
    this.#listener.acted(act);
    this.#session.act(act);
  }

  /** @param {Action} action */
  choices(action) {
    return this.targets.filter((act) => act.action === action);
  }

  /** @param {Act[]} choices */
  #aimedAmong(choices) {
    const { aim } = this;
    return choices.findIndex((act) => act.action === aim?.action && `${act.to}` === `${aim.to}`);
  }

  /** @type {(choices: Act[], index: number) => void} */
  #choose(choices, index) {
    this.aimAt(choices[index]);
    this.#listener.aimed(choices[index], index + 1, choices.length);
  }
}
