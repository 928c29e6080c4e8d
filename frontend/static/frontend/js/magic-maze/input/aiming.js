/** Which target a thumb means, when it is dragged from an action's button. */

import { distance, isDirection } from "../../play/grid.js";

/** @import { Act, Point } from "../model/types.js" */

// In CSS pixels. Nearer than the first, a press is still a tap, or a drag has been taken back.
export const DEAD_ZONE = 20;
const PER_SQUARE = 28;
const REACH = 90;

/**
 * A slide grows with the drag, whichever way that goes, since a button may be at the phone's edge.
 * Other targets lie around the thumb as they lie on the board.
 * @param {Act[]} choices All of one action. A slide's are nearest first.
 * @param {Point} drag From where the thumb landed.
 * @returns {Act | null}
 */
export function choiceFor(choices, drag) {
  const length = Math.hypot(...drag);
  if (length < DEAD_ZONE) return null;
  if (isDirection(choices[0].action)) {
    return choices[Math.min(choices.length - 1, Math.floor((length - DEAD_ZONE) / PER_SQUARE))];
  }
  const squares = choices.map(({ from, to = from }) => to);
  const [xs, ys] = [0, 1].map((axis) => spread(squares.map((at) => at[axis])));
  const gaps = choices.map((_act, index) => distance([xs[index], ys[index]], drag));
  return choices[gaps.indexOf(Math.min(...gaps))];
}

/** @param {number[]} values Keeps their order and evens out their gaps, from -REACH to REACH. */
function spread(values) {
  const ranked = [...new Set(values)].sort((a, b) => a - b);
  const middle = (ranked.length - 1) / 2;
  return values.map((value) => (REACH * (ranked.indexOf(value) - middle)) / (middle || 1));
}
