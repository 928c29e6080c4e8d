/** The buttons under my thumb: the heroes and my actions. */

import { part } from "../../dom.js";
import { isRunning } from "../model/clock.js";
import { ACTIONS, COLOURS } from "../model/constants.js";
import { onPress, showOnly } from "./parts.js";

/** @import { Controls } from "../input/controls.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @param {Controls} controls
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
  const deck = onPress("turn-card", turnCard);
  let hasSelected = false;

  function turnCard() {
    if (!deck.hidden) session.send({ type: "turn_card" });
  }

  function update() {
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
    deck.hidden = !state.rules.solo_cards || seat === null;
    hasSelected ||= !!selected;
    part("first-hint").hidden = hasSelected || !hand.length || !isRunning(state);
  }

  return { update, turnCard };
}
