/** The page of a solo run or a race: binds every input to the match that is on. */

import { find, part, post, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { ChatPanel } from "../live/chat.js";
import { settle } from "../live/settle.js";
import { bindGamepad } from "../play/gamepad.js";
import { DIRECTIONS } from "../play/grid.js";
import { bindKeys } from "../play/keys.js";
import { Preference } from "../play/preference.js";
import { isOver } from "../play/status.js";
import { setUpTools } from "../play/tools.js";
import { closeUp, isLarge, needsCloseUp } from "./close-up.js";
import { MazeCanvas, sceneOf } from "./draw.js";
import { LiveMatch } from "./live-match.js";
import { announce, ask, showProblem } from "./panel.js";
import { bindSwipes } from "./swipe.js";
import { describeSurroundings } from "./words.js";

/** @import { Direction } from "../play/grid.js" */
/** @import {RunData} from "./pacer.js" */

const root = part("maze");
const { startUrl = "", homeUrl = "" } = root.dataset;
const restartsAtAnyTime = "restartsAtAnyTime" in root.dataset;
const isOnlyTry = "isOnlyTry" in root.dataset;
/** @type {RunData | "" | null} Empty on a page that is to start a run. */
const firstRun = JSON.parse(find(document, "#run-data").textContent ?? "");
const canvas = new MazeCanvas(find(root, ".maze-board canvas", HTMLCanvasElement));
const trail = new Preference("trail");
const textMode = new Preference("text-mode");
/** @type {LiveMatch | undefined} */
let match;
/** @type {boolean | undefined} Set by the first maze, and then by the player. */
let isZoomed;
let starting = false;

function draw() {
  if (!match?.run) return;
  const { state, seat } = match.run;
  const scene = sceneOf(state, { seat, names: match.names, trail: trail.on });
  if (match.ghostAt)
    scene.rivals = [{ at: match.ghostAt, name: "", colour: "#FFF", isGhost: true }];
  isZoomed ??= isLarge(state.grid) && needsCloseUp(state.grid, part("board").clientWidth);
  canvas.show(isZoomed ? closeUp(scene) : scene);
  part("zoom").hidden = !isLarge(state.grid);
  part("zoom").setAttribute("aria-pressed", String(isZoomed));
  if (!root.dataset.status) showBoard();
  if (isOver(state) && root.dataset.status === "playing") {
    // The arrows go, and until the result comes the options move up into their place.
    for (const name of ["restart", "options"]) settle(part(name));
  }
  root.dataset.status = state.status;
  root.classList.toggle("watching", seat === null);
  showRestart();
}

/** In a tiny window, as at 400 % zoom, the page's head would leave little of it in sight. */
function showBoard() {
  const { top, height } = part("board").getBoundingClientRect();
  if (top + 0.85 * height > innerHeight) part("board").scrollIntoView({ block: "nearest" });
}

function toggleZoom() {
  if (!part("zoom").hidden) isZoomed = !isZoomed;
  draw();
}

const isFinished = () => !!match?.run && isOver(match.run.state);

function mayRestart() {
  if (!startUrl || match?.run?.seat === null) return false;
  return !match || isFinished() || (restartsAtAnyTime && !!match.run);
}

function showRestart() {
  const isMidRun = !!match && !isFinished();
  part("restart").hidden = !mayRestart();
  part("restart").classList.toggle("primary", !isMidRun);
  setText(part("restart-label"), isMidRun ? gettext("Restart") : gettext("Play again"));
}

async function restart() {
  if (starting || !mayRestart()) return;
  starting = true;
  try {
    const response = await post(startUrl);
    if (!response.ok) throw new Error(response.statusText);
    /** @type {RunData} */
    const run = await response.json();
    history.replaceState(null, "", `/matches/${run.id}/`);
    // The button is about to be hidden, and the focus would go with it.
    if (document.activeElement === part("restart")) part("board").focus({ preventScroll: true });
    match?.close();
    match = new LiveMatch(run, draw);
  } catch {
    showProblem(gettext("A new run could not be started. Try again in a moment."));
  } finally {
    starting = false;
    showRestart();
  }
}

/** Whether there is still a ranked daily attempt to lose. */
const isAtStake = () => isOnlyTry && match?.isRunning && !match.run?.runner?.assisted;

async function goHome() {
  await match?.leave();
  location.assign(homeUrl);
}

function leave() {
  const warning = gettext("Leaving ends it, and today's maze cannot be ranked for you again.");
  if (isAtStake()) ask(warning, gettext("Give up and leave"), goHome);
  else goHome();
}

function way() {
  const warning = gettext("Being told the way makes it an assisted run, which is not ranked.");
  if (isAtStake()) ask(warning, gettext("Tell me the way"), () => match?.askWay());
  else match?.askWay();
}

/** @param {Direction} direction */
function move(direction) {
  if (!document.querySelector("dialog[open]")) match?.move(direction);
}

function look() {
  if (match?.run?.runner) announce(describeSurroundings(match.run.state, match.run.runner));
}

function showTextMode() {
  part("text").classList.toggle("visually-hidden", !textMode.on);
  part("text-buttons").hidden = !textMode.on;
}

function bindInputs() {
  const { toggleHelp } = setUpTools();
  const moves = Object.fromEntries(DIRECTIONS.map((way) => [way, () => move(way)]));
  const toggleTrail = () => trail.toggle();
  bindKeys({ ...moves, t: toggleTrail, z: toggleZoom, r: restart, escape: leave });
  bindKeys({ d: look, w: way, x: () => textMode.toggle() });
  bindGamepad({
    ...moves,
    x: toggleZoom,
    y: toggleTrail,
    a: () => isFinished() && restart(),
    start: restart,
    select: toggleHelp,
  });
  bindSwipes(part("board"), move);
  for (const [name, act] of Object.entries({ restart, leave, look, way, zoom: toggleZoom })) {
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
if (firstRun) match = new LiveMatch(firstRun, draw);
else restart();
if (match && root.querySelector(".chat")) {
  const { connection } = match;
  const chat = new ChatPanel(root, (message) => connection.send(message));
  connection.listen((frame) => chat.receive(frame));
}
