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
import { closeUp, cornerOf, isLarge, needsCloseUp } from "./close-up.js";
import { setUpController } from "./controller.js";
import { bestRoute, MazeCanvas, sceneOf } from "./draw.js";
import { LiveMatch } from "./live-match.js";
import { fellShort } from "./pacer.js";
import { announce, ask, showProblem } from "./panel.js";
import { bindPointer } from "./pointer.js";
import { isPerfect } from "./state.js";
import { Tracer } from "./tracer.js";
import { describeSurroundings } from "./words.js";

/** @import {Direction, Point} from "../play/grid.js" */
/** @import {RunData} from "./pacer.js" */

const TRACE_COLOUR = "rgb(0 0 139 / 55%)";

const root = part("maze");
const { startUrl = "", homeUrl = "" } = root.dataset;
const restartsAtAnyTime = "restartsAtAnyTime" in root.dataset;
const isOnlyTry = "isOnlyTry" in root.dataset;
/** @type {RunData | "" | null} Empty on a page that is to start a run. */
const firstRun = JSON.parse(find(document, "#run-data").textContent ?? "");
const canvas = new MazeCanvas(find(root, ".maze-board canvas", HTMLCanvasElement));
const trail = new Preference("trail");
const textMode = new Preference("text-mode");
const tracer = new Tracer(move, draw);
const showController = root.dataset.lobby ? setUpController(root, draw) : undefined;
/** @type {LiveMatch | undefined} */
let match;
/** @type {boolean | undefined} Set by the first maze, and then by the player. */
let isZoomed;
/** @type {Point} Of the part of the maze that is shown. */
let corner = [0, 0];
/** The pulse hides part of the best route, so the player may put it aside. */
let isStudying = false;
let starting = false;

function draw() {
  if (!match?.run) return;
  const { state, seat, runner } = match.run;
  showController?.(match.run);
  tracer.follow(state, match.isRunning ? runner : undefined);
  const scene = sceneOf(state, { seat, names: match.names, trail: trail.on });
  if (match.ghostAt)
    scene.rivals = [{ at: match.ghostAt, name: "", colour: "#FFF", isGhost: true }];
  const hasMissed = isOver(state) && !!runner && !isPerfect(state, runner);
  if (hasMissed) scene.paths = [bestRoute(state)];
  else if (tracer.route.length > 1) scene.paths = [{ squares: tracer.route, colour: TRACE_COLOUR }];
  if (isStudying || (runner && fellShort(match.data.ghost, runner))) scene.result = undefined;
  part("route").hidden = !hasMissed;
  part("route").setAttribute("aria-pressed", String(isStudying));
  isZoomed ??= isLarge(state.grid) && needsCloseUp(state.grid, part("board").clientWidth);
  // The maze must not slide away under a finger.
  if (!tracer.finger) corner = isZoomed ? cornerOf(scene) : [0, 0];
  canvas.show(isZoomed ? closeUp(scene, corner) : scene);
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
  tracer.release();
}

function route() {
  isStudying = !isStudying;
  draw();
}

/** @type {(x: number, y: number) => Point} */
function locate(x, y) {
  const [column, row] = canvas.locate(x, y);
  return [corner[0] + column, corner[1] + row];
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
  // The daily is played again on a page of its own, which says that it is practice.
  if (!startUrl) root.querySelector("form[data-again]")?.querySelector("button")?.click();
  if (starting || !mayRestart()) return;
  starting = true;
  try {
    const response = await post(startUrl);
    if (response.headers.get("Content-Type")?.startsWith("text/plain")) {
      return showProblem(await response.text()); // the server says why not
    }
    if (!response.ok) throw new Error(response.statusText);
    /** @type {RunData} */
    const run = await response.json();
    history.replaceState(null, "", `/matches/${run.id}/`);
    // The button is about to be hidden, and the focus would go with it.
    if (document.activeElement?.closest('[data-part="restart"], [data-part="result"]')) {
      part("board").focus({ preventScroll: true });
    }
    match?.close();
    tracer.drop();
    isStudying = false;
    match = new LiveMatch(run, draw);
  } catch {
    showProblem(gettext("The maze could not be started. Try again in a moment."));
  } finally {
    starting = false;
    showRestart();
  }
}

/** Whether there is still a ranked daily attempt to lose. */
const isAtStake = () => isOnlyTry && match?.isRunning && !match.run?.runner?.assisted;
const isRacing = () =>
  match?.isRunning && match.names.length > 1 && match.run?.state.status === "playing";

async function goHome() {
  await match?.leave();
  location.assign(homeUrl);
}

function leave() {
  const warning = gettext("If you leave now, you lose today's place on the leaderboard.");
  if (isAtStake()) ask(warning, gettext("Give up and leave"), goHome);
  else if (isRacing())
    ask(gettext("If you leave now, you come last."), gettext("Give up and leave"), goHome);
  else goHome();
}

function way() {
  const warning = gettext("If you are told the route, this try will not count.");
  if (isAtStake()) ask(warning, gettext("Tell me the route"), () => match?.askWay());
  else match?.askWay();
}

/** @param {Direction} direction */
function move(direction) {
  if (!document.querySelector("dialog[open]") && match?.move(direction)) canvas.bump(direction);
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
  bindPointer(part("board"), tracer, locate, move);
  part("result").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button[data-again]")) restart();
  });
  for (const [name, act] of Object.entries({
    restart,
    leave,
    look,
    way,
    route,
    zoom: toggleZoom,
  })) {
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
  textMode.addEventListener("change", () => {
    showTextMode();
    // Below a result it would be out of sight. During a run the board matters more.
    if (textMode.on && isFinished()) part("text").scrollIntoView({ block: "nearest" });
  });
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
