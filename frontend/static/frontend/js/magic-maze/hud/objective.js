/** What the team should be doing, what is left in the stack, and the next tile if it is shown. */

import { element, part, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { COLOURS } from "../model/constants.js";
import { progressOf } from "../model/progress.js";
import { paintSymbol, paintTile } from "../pictures.js";
import { objectiveInWords } from "../words.js";
import { onChange } from "./parts.js";

/** @import { PlacedTile, State } from "../model/types.js" */

/**
 * @param {State} first
 * @returns {(state: State) => void}
 */
export function setUpObjective({ rules }) {
  const goals = [...part("goals").children];
  for (const goal of goals) goal.firstElementChild?.toggleAttribute("hidden", rules.other_colours);
  for (const list of document.querySelectorAll("[data-briefs]")) {
    list.append(...rules.briefs.map((brief) => element("span", {}, gettext(brief))));
  }
  const paintGoals = onChange((/** @type {boolean} */ alarm) => {
    for (const [index, hero] of COLOURS.entries()) {
      const [, canvas] = goals[index].querySelectorAll("canvas");
      const look = { ...rules, alarm, colour: rules.wants[hero] };
      paintSymbol(canvas, alarm ? "exit" : "ware", look);
    }
  });
  const paintNextTile = onChange((/** @type {PlacedTile | null} */ tile) => {
    const figure = part("next-tile");
    const [canvas] = figure.querySelectorAll("canvas");
    figure.hidden = !tile;
    if (tile) paintTile(canvas, tile, rules);
  });

  return (state) => {
    setText(part("objective"), objectiveInWords(state));
    setText(part("tiles-left"), String(state.tiles_left));
    paintGoals(state.alarm);
    paintNextTile(state.next_tile);
    for (const [index, hero] of COLOURS.entries()) {
      goals[index].setAttribute("data-progress", progressOf(state, hero));
    }
  };
}
