/** The buttons under my thumb: the heroes, my actions, and the view. */

import { part } from "../../dom.js";
import { ACTIONS, COLOURS } from "../model/constants.js";
import { showOnly } from "./parts.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Controls } from "../input/controls.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {BoardView} view
 * @param {Session} session
 * @param {Controls} controls
 * @returns {() => void} Brings the buttons up to date.
 */
export function setUpDock(view, session, controls) {
  /** @type {(name: string, press: () => void) => HTMLElement} */
  function button(name, press) {
    part(name).addEventListener("click", ({ detail }) => {
      // After a pointer, Space must confirm the aim and not press this button again.
      if (detail) view.canvas.focus({ preventScroll: true });
      press();
    });
    return part(name);
  }
  const heroes = COLOURS.map((hero) => ({
    hero,
    element: button(hero, () => controls.select(hero)),
  }));
  const actions = ACTIONS.map((action) => ({
    action,
    element: button(action, () => controls.use(action)),
  }));
  const confirm = button("confirm", () => controls.confirm());
  button("fit", () => view.fit());
  button("zoom-in", () => view.zoom(1));
  button("zoom-out", () => view.zoom(-1));
  const giveUp = button("give-up", () => session.send({ type: "leave" }));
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
