/** A race on the shared screen. */

import { find, part } from "../dom.js";
import { MatchConnection } from "../live/match-connection.js";
import { bestRoute, MazeCanvas, sceneOf } from "../maze/draw.js";
import { showClock } from "../maze/panel.js";
import { Standings } from "../maze/standings.js";
import { reduce } from "../maze/state.js";
import { playSound } from "../play/sound.js";
import { isOver } from "../play/status.js";
import { replay } from "./replay.js";

/** @import { Change, State } from "../maze/state.js" */

const TICK_MS = 100;

/** @type {import("./page.js").OpenShow} */
export function openShow(root, over, signal) {
  const canvas = new MazeCanvas(find(root, '[data-part="board"]', HTMLCanvasElement));
  /** @type {State | undefined} */
  let state;
  /** @type {Standings | undefined} */
  let standings;
  /** @type {string[]} */
  let names = [];

  /** @type {MatchConnection<State, Change>} */
  const connection = new MatchConnection(
    root.dataset.matchId ?? "",
    {
      snapshot(frame) {
        names = frame.players.map(({ name }) => name);
        standings = new Standings(part("standings"), frame.players, null);
        show(frame.state);
      },
      event(event) {
        if (state) show(reduce(state, event));
        for (const change of event.changes) cue(change, event.seat);
      },
      rejected() {},
      settled() {},
    },
    { isScreen: true },
  );
  const ticker = setInterval(() => {
    if (state) showClock({ state, runner: undefined }, connection.now(), 0);
  }, TICK_MS);
  function stop() {
    clearInterval(ticker);
    connection.close();
  }
  signal.addEventListener("abort", stop);

  /** @param {State} moment */
  function draw(moment) {
    const paths = isOver(moment) ? [bestRoute(moment)] : [];
    canvas.show({ ...sceneOf(moment, { seat: null, names }), paths });
  }

  /** @param {State} latest */
  function show(latest) {
    state = latest;
    root.dataset.status = state.status;
    draw(state);
    standings?.show(state);
    if (!isOver(state)) return;
    stop();
    over();
    replay(root, reduce, draw, signal);
  }
}

/** @type {(change: Change, mover: number | null) => void} */
function cue(change, mover) {
  if (change.type === "started") playSound("go");
  else if (change.type === "stepped") playSound("step");
  else if (change.type === "runner_stopped" && change.seat === mover) {
    playSound(change.status !== "won" ? "lost" : change.place === 1 ? "won" : "exit");
  }
}
