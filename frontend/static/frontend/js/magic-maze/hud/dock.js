/** The buttons under my thumb: the heroes and my actions. */

import { part } from "../../dom.js";
import { ACTIONS, COLOURS } from "../model/constants.js";
import { onPress, showOnly } from "./parts.js";

/** @import { Controls } from "../input/controls.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @param {Controls} controls
 * @returns {() => void} Brings the buttons up to date.
 */
export function setUpDock(session, controls) {
  const heroes = COLOURS.map((hero) => ({
    hero,
    element: onPress(hero, () => controls.select(hero)),
  }));
  const actions = ACTIONS.map((action) => ({
    action,
    element: onPress(action, () => controls.use(action)),
  }));
  const confirm = onPress("confirm", () => controls.confirm());
  const giveUp = onPress("give-up", () => session.send({ type: "leave" }));
  const alone = session.players.every(({ bot }, seat) => bot || seat === session.seat);
  let hasSelected = false;

  return () => {
    const { selected, targets, aim } = controls;
    const { state, seat, hand } = session;
    for (const { hero, element } of heroes) {
      element.setAttribute("aria-pressed", String(hero === selected));
      element.toggleAttribute("disabled", !state.heroes[hero]);
    }
    for (const { action, element } of actions) {
      element.hidden = !hand.includes(action);
      element.toggleAttribute(
        "data-ready",
        targets.some((act) => act.action === action),
      );
    }
    showOnly(part("dock"), seat === null ? "watching" : hand.length ? "" : "empty-handed");
    confirm.hidden = !aim;
    giveUp.hidden = !alone || seat === null || state.status !== "playing";
    hasSelected ||= !!selected;
    part("first-hint").hidden = hasSelected || !hand.length || state.status !== "playing";
  };
}
