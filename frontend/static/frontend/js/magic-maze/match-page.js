/** Joins a session to the board, the controls and the panels around them. */

import { find, part } from "../dom.js";
import { showResult } from "../live/result.js";
import { playSound } from "../play/sound.js";
import { isOver } from "../play/status.js";
import { setUpTools } from "../play/tools.js";
import { BoardView } from "./board-view.js";
import { isHurried, setUpClock } from "./hud/clock.js";
import { cueEvent, cueNewcomer, playMoveSound, welcome } from "./hud/cues.js";
import { setUpDock } from "./hud/dock.js";
import { setUpLegend } from "./hud/legend.js";
import { setUpMenu } from "./hud/menu.js";
import { noMusic, playAlong } from "./hud/music.js";
import { showRefusal } from "./hud/notices.js";
import { setUpObjective } from "./hud/objective.js";
import { onChange } from "./hud/parts.js";
import { setUpPointing } from "./hud/pointing.js";
import { setUpTalk } from "./hud/talk.js";
import { setUpTeam } from "./hud/team.js";
import { setUpViewpoint } from "./hud/viewpoint.js";
import { setUpVotes } from "./hud/votes.js";
import { bindButtons } from "./input/buttons.js";
import { Controls } from "./input/controls.js";
import { setUpPad } from "./input/pad.js";
import { bindPointer } from "./input/pointer.js";
import { isGuarded, targetOf } from "./model/targets.js";
import { paintMarkup } from "./pictures.js";
import { Session } from "./session.js";
import { say, setUpTextMode } from "./text/text-mode.js";

/** @import { ChatPanel } from "../live/chat.js" */
/** @import { Snapshot } from "../live/match-connection.js" */
/** @import { MatchEvent, Point, State } from "./model/types.js" */
/** @import { Connection } from "./session.js" */

const TICK_MS = 100;

/**
 * After each change, of the match or of the selection, `root` gets a bubbling `matchchange` event.
 * Its `detail` has the server's `state`, `seat`, `selected`, the `event` if there was one, and `view`.
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @param {Snapshot<State>} snapshot The first.
 * @param {ChatPanel} chat
 */
export function openMatchPage(root, connection, snapshot, chat) {
  const view = new BoardView(find(root, '[data-part="board"]', HTMLCanvasElement));
  const session = new Session(connection, snapshot, {
    changed,
    joined: cueNewcomer,
    refused: (message, act) => refuse(message, act && (session.state.heroes[act.hero] ?? act.from)),
  });
  const controls = new Controls(session, {
    changed: () => changed(),
    refused: refuse,
    selected(hero) {
      playSound("select");
      viewpoint.lookAtHero(session.state.heroes[hero] ?? [0, 0]);
      text.sayPlace();
    },
    aimed(act, choice, choices) {
      viewpoint.lookAt(targetOf(session.state, act));
      text.sayAim(act, choice, choices);
    },
    acted(act) {
      part("refusal").hidden = true;
      playMoveSound(act.action);
      viewpoint.lookAt(targetOf(session.state, act));
    },
  });

  const toggleLegend = setUpLegend(root, session.state.rules);
  paintMarkup(root, session.state.rules);
  new MutationObserver(() => paintMarkup(part("result"))).observe(part("result"), {
    childList: true,
  });
  noMusic.bind(part("no-music"));
  const text = setUpTextMode(session, controls);
  const team = setUpTeam(session);
  const talk = setUpTalk(root, session, chat);
  const showClock = setUpClock(root, say);
  const showObjective = setUpObjective(session.state);
  const dock = setUpDock(session, controls);
  const pad = root.dataset.lobby ? setUpPad(root, session, controls) : undefined;
  const menu = setUpMenu(session);
  const votes = setUpVotes(root, session);
  const viewpoint = setUpViewpoint(view, session, controls);
  bindPointer(view, session, controls);
  bindButtons(view, controls, {
    ...setUpTools(),
    ...text,
    ...team,
    ...talk,
    ...viewpoint,
    ...dock,
    ...menu,
    ...votes,
    ...setUpPointing(view, session, controls),
    toggleLegend,
  });

  /** @type {(message: string, at?: Point) => void} */
  function refuse(message, at) {
    playSound("bump");
    if (pad?.isOn()) pad.refuse(message);
    else showRefusal(view, message, at);
    say(message);
  }

  function showTargets() {
    view.mark({ selected: controls.selected, targets: controls.targets, aim: controls.aim });
    dock.update();
    pad?.update();
  }
  // Targets come back when a talk window's first moment has passed, which no event marks.
  const followGuard = onChange(showTargets);

  const showHurry = onChange((/** @type {boolean} */ hurry) => view.mark({ hurry }));

  const showEnd = onChange((/** @type {boolean} */ over) => {
    if (over) showResult(part("result"), connection);
  });

  function tick() {
    const now = session.now();
    showClock(session.state, now);
    const hurry = isHurried(session.state, now);
    showHurry(hurry);
    if (!pad?.isOn()) playAlong(session.state, now);
    team.update(now);
    votes.update(now);
    view.setTime(now);
    viewpoint.update();
    followGuard(isGuarded(session.state, now));
  }

  /** @type {(event?: MatchEvent, jump?: boolean) => void} */
  function changed(event, jump) {
    const { state, confirmed, seat } = session;
    root.dataset.status = state.status;
    root.toggleAttribute("data-alarm", state.alarm && !isOver(state));
    view.show(state, { animate: !jump, time: session.now() });
    showTargets();
    showObjective(confirmed);
    talk.update();
    menu.update();
    tick();
    showEnd(isOver(state));
    if (event) {
      cueEvent(session, event);
      text.sayEvent(event);
      for (const change of event.changes) {
        if (change.type === "signalled") team.nudge(change.seat, change.sender);
      }
    }
    const detail = { state: confirmed, seat, selected: controls.selected, event, view };
    root.dispatchEvent(new CustomEvent("matchchange", { bubbles: true, detail }));
  }

  changed(undefined, true);
  welcome(session);
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", tick);
  return { session, view, controls };
}
