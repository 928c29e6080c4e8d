/** The lesson card: shows the first step that is not done, and points at its goal on the board. */

import { find, part } from "../dom.js";
import { settle } from "../live/settle.js";
import { playSound } from "../play/sound.js";
import { isOver } from "../play/status.js";
import { GOALS } from "./goals.js";

/** @import {BoardView} from "../magic-maze/board-view.js" */
/** @import {State} from "../magic-maze/model/types.js" */

const steps = [...part("lesson").querySelectorAll("p")]
  .filter((text) => text.dataset.goal)
  .map((text) => ({ text, goal: GOALS[text.dataset.goal ?? ""] }));

function finish(/** @type {State} */ state) {
  part("moral").hidden = part("onward").hidden = false;
  settle(part("onward"));
  // With the focus, Enter or a gamepad's trigger goes on.
  find(part("onward"), "button").focus();
  if (state.status !== "won") playSound("won"); // a real victory has its own fanfare
}

document.addEventListener("matchchange", (event) => {
  /** @type {{state: State, view: BoardView}} */
  const { state, view } = /** @type {CustomEvent} */ (event).detail;
  const current = steps.find(({ goal }) => !goal.isMet(state));
  const isNew = current?.text.hidden;
  for (const step of steps) step.text.hidden = step !== current;
  // At a high zoom the page scrolls, and the card may be out of sight.
  if (isNew) part("lesson").scrollIntoView({ block: "nearest" });
  const squares = state.tiles.flatMap((tile) => tile.squares);
  const hints = squares.filter((square) => current?.goal.pointsAt(square, state));
  view.mark({ hints: hints.map(({ at }) => at) });
  part("again").hidden = !current || !isOver(state);
  if (!current && part("onward").hidden) finish(state);
});
