/** The replay of a Maze run or a race. */

import { find, part } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { MazeCanvas, sceneOf } from "../maze/draw.js";
import { shortestWay } from "../maze/grid.js";
import { reduce } from "../maze/state.js";
import { describeRound } from "../maze/words.js";
import { replayData, setUpControls } from "./controls.js";
import { Timeline } from "./timeline.js";

/** @import { Change, State } from "../maze/state.js" */

const WAY_COLOUR = "#C8102E";

/**
 * @type {{state: State, events: {at: number, kind: string, changes: Change[]}[],
 *   players: {name: string}[], seat: number | null}}
 */
const { state: first, events, players, seat } = replayData();
const names = players.map(({ name }) => name);
const timeline = new Timeline(first, events, reduce);
const canvas = new MazeCanvas(find(document, '[data-part="board"]', HTMLCanvasElement));
const showWay = find(document, '[data-part="way"]', HTMLInputElement);

/** @param {State} state */
const wayOf = ({ grid, start }) => ({
  squares: shortestWay(grid, start)?.squares ?? [],
  colour: WAY_COLOUR,
});

function show() {
  const { state } = timeline;
  const scene = sceneOf(state, { seat, names, trail: true });
  // The pulse would hide the very part of the way that somebody wants to study.
  canvas.show(showWay.checked ? { ...scene, paths: [wayOf(state)], result: undefined } : scene);
  part("replay").dataset.status = state.status;
  const steps = state.runners.map((runner) => runner.steps).join(" · ");
  const progress = format(gettext("Steps: %(steps)s"), { steps });
  part("progress").textContent = state.round ? `${describeRound(state)} ${progress}` : progress;
}

showWay.addEventListener("change", show);
setUpControls(timeline, show);
