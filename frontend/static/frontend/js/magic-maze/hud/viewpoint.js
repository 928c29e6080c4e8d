/** The view's buttons, and whether it shows the whole mall or follows the selected hero. */

import { part } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { isOver } from "../../play/status.js";
import { COLOURS } from "../model/constants.js";
import { targetOf } from "../model/targets.js";
import { onChange, onPress } from "./parts.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Controls } from "../input/controls.js" */
/** @import { Point } from "../model/types.js" */
/** @import { Session } from "../session.js" */

const followsUnasked = matchMedia("(pointer: coarse), (max-width: 899px), (max-height: 519px)");

/**
 * @param {BoardView} view
 * @param {Session} session
 * @param {Controls} controls
 */
export function setUpViewpoint(view, session, controls) {
  let follows = false;

  /** A jump's far end is followed only once it is picked, or the hero would be lost from sight. */
  function focus() {
    const { state } = session;
    const { selected, aim, targets } = controls;
    const at = selected && state.heroes[selected];
    if (!follows || !at) return [];
    if (aim) return [targetOf(state, aim)];
    const near = targets.filter(
      ({ action, to }) => action !== "vortex" && !(action === "explore" && to),
    );
    return [at, ...near.map((act) => targetOf(state, act))];
  }

  /** @param {Point} at Where the player has just done something. */
  function lookAt(at) {
    if (follows) view.follow(focus(), true);
    else view.reveal(at);
  }

  /** Whom a press on the button would follow. With nobody, it shows the whole mall. */
  function heroOnOffer() {
    if (!view.isDistant) return undefined;
    return controls.selected ?? COLOURS.find((hero) => session.state.heroes[hero]);
  }

  function toggleView() {
    const hero = heroOnOffer();
    follows = !!hero;
    view.fit();
    if (hero) controls.select(hero);
  }

  const stepBackAtEnd = onChange((/** @type {boolean} */ over) => {
    if (over) follows = false;
  });

  const button = onPress("fit", toggleView);
  onPress("zoom-in", () => view.zoom(1));
  onPress("zoom-out", () => view.zoom(-1));
  const showButton = onChange((/** @type {boolean} */ offersHero) => {
    const name = offersHero ? gettext("Follow the hero") : gettext("Fit the whole mall");
    button.setAttribute("aria-label", name);
    button.title = `${name} (F)`;
    button.dataset.offers = offersHero ? "hero" : "mall";
  });
  view.keepClearOf(
    ["view-tools", "stack-info", "chat", "narration", "side", "dock"].map((name) => part(name)),
  );

  return {
    lookAt,
    toggleView,
    /** @param {Point} at */
    lookAtHero(at) {
      follows ||= followsUnasked.matches;
      lookAt(at);
    },
    update() {
      stepBackAtEnd(isOver(session.state));
      view.follow(focus());
      showButton(!!heroOnOffer());
    },
  };
}
