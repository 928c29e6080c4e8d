/** The page of a solo run or a race: binds every input to the match that is on. */

import { find, part, post } from "../dom.js";
import { gettext } from "../i18n.js";
import { ChatPanel } from "../live/chat.js";
import { bindGamepad } from "../play/gamepad.js";
import { DIRECTIONS } from "../play/grid.js";
import { bindKeys } from "../play/keys.js";
import { Preference } from "../play/preference.js";
import { isOver } from "../play/status.js";
import { setUpTools } from "../play/tools.js";
import { MazeCanvas, sceneOf } from "./draw.js";
import { LiveMatch } from "./live-match.js";
import { announce, showProblem } from "./panel.js";
import { bindSwipes } from "./swipe.js";
import { describeSurroundings, describeWay } from "./words.js";

/** @import { Direction } from "../play/grid.js" */
/** @import {Runner, State} from "./state.js" */

const root = part("maze");
const { matchId, layout = "", startUrl = "", homeUrl = "" } = root.dataset;
const canvas = new MazeCanvas(find(root, ".maze-board canvas", HTMLCanvasElement));
const trail = new Preference("trail");
const textMode = new Preference("text-mode");
/** @type {LiveMatch | undefined} */
let match;
let starting = false;

function draw() {
  if (!match?.run) return;
  const { state, seat } = match.run;
  canvas.show(sceneOf(state, { seat, names: match.names, trail: trail.on }));
  root.dataset.status = state.status;
  root.classList.toggle("watching", seat === null);
  part("restart").hidden = !mayRestart();
}

function mayRestart() {
  if (!startUrl || starting) return false;
  if (matchId && !layout) return false; // a draft's play-test, which only its editor can deal again
  if (!match) return true; // the first start has failed
  return !!match.run && match.run.seat !== null && isOver(match.run.state);
}

async function restart() {
  if (!mayRestart()) return;
  starting = true;
  try {
    const response = await post(startUrl, { layout });
    if (!response.ok) throw new Error(response.statusText);
    const { id } = await response.json();
    history.replaceState(null, "", `/matches/${id}/`);
    // The button is about to be hidden, and the focus would go with it.
    if (document.activeElement === part("restart")) part("board").focus({ preventScroll: true });
    match?.close();
    match = new LiveMatch(id, draw);
  } catch {
    showProblem(gettext("A new run could not be started. Try again in a moment."));
  } finally {
    starting = false;
    part("restart").hidden = !mayRestart();
  }
}

async function leave() {
  await match?.leave();
  location.assign(homeUrl);
}

/** @param {Direction} direction */
function move(direction) {
  if (!document.querySelector("dialog[open]")) match?.move(direction);
}

/** @param {(state: State, runner: Runner) => string} describe */
function say(describe) {
  if (match?.run?.runner) announce(describe(match.run.state, match.run.runner));
}

function showTextMode() {
  part("text").classList.toggle("visually-hidden", !textMode.on);
  part("text-buttons").hidden = !textMode.on;
}

function bindInputs() {
  const { toggleHelp } = setUpTools();
  const moves = Object.fromEntries(DIRECTIONS.map((way) => [way, () => move(way)]));
  const look = () => say(describeSurroundings);
  const way = () => say(describeWay);
  const toggleTrail = () => trail.toggle();
  bindKeys({ ...moves, t: toggleTrail, r: restart, escape: leave });
  bindKeys({ d: look, w: way, x: () => textMode.toggle() });
  bindGamepad({ ...moves, y: toggleTrail, a: restart, start: restart, select: toggleHelp });
  bindSwipes(part("board"), move);
  for (const [name, act] of Object.entries({ restart, leave, look, way })) {
    part(name).addEventListener("click", act);
  }
  for (const [name, act] of Object.entries(moves)) {
    // A finger acts as it lands. A click with no pointer behind it is a key or a screen reader.
    part(name).addEventListener("pointerdown", (event) => event.button === 0 && act());
    part(name).addEventListener("click", (event) => event.detail === 0 && act());
    // Or the last step's tap would also click whatever has taken the arrow's place.
    part(name).addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }
  trail.bind(part("trail"));
  trail.addEventListener("change", draw);
  textMode.bind(part("text-mode"));
  textMode.addEventListener("change", showTextMode);
}

bindInputs();
showTextMode();
if (matchId) match = new LiveMatch(matchId, draw);
else restart();
if (match && root.querySelector(".chat")) {
  const { connection } = match;
  const chat = new ChatPanel(root, (message) => connection.send(message));
  connection.listen((frame) => chat.receive(frame));
}
