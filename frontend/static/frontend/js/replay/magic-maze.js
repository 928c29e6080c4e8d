/** The replay of a Magic Maze match. */

import { find, part } from "../dom.js";
import { BoardView } from "../magic-maze/board-view.js";
import { bindGestures } from "../magic-maze/input/gestures.js";
import { formatClock, remainingMs } from "../magic-maze/model/clock.js";
import { applyEvent } from "../magic-maze/model/reducer.js";
import { paintMarkup } from "../magic-maze/pictures.js";
import { objectiveInWords } from "../magic-maze/words.js";
import { replayData, setUpControls } from "./controls.js";
import { Timeline } from "./timeline.js";

/** @import { MatchEvent, State } from "../magic-maze/model/types.js" */

/** @type {{state: State, events: (MatchEvent & {kind: string})[]}} */
const { state: first, events } = replayData();
const timeline = new Timeline(first, events, applyEvent);
const view = new BoardView(find(document, '[data-part="board"]', HTMLCanvasElement));
/** @type {State | undefined} */
let shown;

/** @param {boolean} jump */
function show(jump) {
  const [state, time] = [timeline.state, timeline.start + timeline.time];
  if (state === shown) view.setTime(time);
  else view.show(state, { animate: !jump, time });
  shown = state;
  const left = remainingMs(state, time);
  const clock = left === null ? "" : `${formatClock(left)} · `;
  part("replay").dataset.status = state.status;
  part("progress").textContent = clock + objectiveInWords(state);
}

paintMarkup(document);
bindGestures(view);
part("fit").addEventListener("click", () => view.fit());
setUpControls(timeline, show);
