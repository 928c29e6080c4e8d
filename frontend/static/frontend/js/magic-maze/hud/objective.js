/** What the team should be doing, what is left in the stack, and the next tile if it is shown. */

import { part, setText } from "../../dom.js";
import { same } from "../../play/grid.js";
import { goalsOf } from "../model/board.js";
import { COLOURS } from "../model/constants.js";
import { paintSymbol, paintTile } from "../pictures.js";
import { objectiveInWords } from "../words.js";
import { onChange } from "./parts.js";

/** @import { Colour, PlacedTile, State } from "../model/types.js" */

/** @type {(state: State, hero: Colour) => "hidden" | "found" | "done"} */
function progressOf(state, hero) {
  const [at, goals] = [state.heroes[hero], goalsOf(state, hero)];
  const holds =
    state.taken.includes(state.rules.wants[hero]) || goals.some((goal) => same(goal.at, at));
  if (state.alarm ? !at : holds) return "done";
  return goals.length ? "found" : "hidden";
}

/**
 * @param {State} first
 * @returns {(state: State) => void}
 */
export function setUpObjective({ rules }) {
  const goals = [...part("goals").children];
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
