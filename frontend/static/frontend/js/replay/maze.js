/** The replay of a Maze run or a race. */

import { find, part } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { bestRoute, MazeCanvas, sceneOf } from "../maze/draw.js";
import { withoutLag } from "../maze/lag.js";
import { reduce } from "../maze/state.js";
import { describeRound } from "../maze/words.js";
import { replayData, setUpControls } from "./controls.js";
import { Timeline } from "./timeline.js";

/** @import { Change, State } from "../maze/state.js" */

/**
 * @type {{state: State, events: {at: number, kind: string, seat: number | null, changes: Change[]}[],
 *   players: {name: string}[], seat: number | null}}
 */
const { state: first, events, players, seat } = replayData();
const names = players.map(({ name }) => name);
const timeline = new Timeline(first, withoutLag(events), reduce);
const canvas = new MazeCanvas(find(document, '[data-part="board"]', HTMLCanvasElement));
const showWay = find(document, '[data-part="way"]', HTMLInputElement);
// A run that reached the goal and yet did not win its challenge gets no tick.
const fellShort = !!document.querySelector("[data-fell-short]");

function show() {
  const { state } = timeline;
  const scene = sceneOf(state, { seat, names, trail: true });
  if (showWay.checked) scene.paths = [bestRoute(state)];
  // The pulse would hide the very part of the way that somebody wants to study.
  if (showWay.checked || fellShort) scene.result = undefined;
  canvas.show(scene);
  part("replay").dataset.status = state.status;
  const steps = state.runners.map((runner) => runner.steps).join(" · ");
  const progress = format(gettext("Steps: %(steps)s"), { steps });
  part("progress").textContent = state.round ? `${describeRound(state)} ${progress}` : progress;
}

showWay.addEventListener("change", show);
setUpControls(timeline, show);
