/** A Magic Maze match on the shared screen: a spectator's view, with nothing to press. */

import { find, part } from "../dom.js";
import { gettext } from "../i18n.js";
import { MatchConnection } from "../live/match-connection.js";
import { BoardView } from "../magic-maze/board-view.js";
import { isHurried, setUpClock } from "../magic-maze/hud/clock.js";
import { cueEvent, cueNewcomer } from "../magic-maze/hud/cues.js";
import { playAlong } from "../magic-maze/hud/music.js";
import { showBanner } from "../magic-maze/hud/notices.js";
import { setUpObjective } from "../magic-maze/hud/objective.js";
import { onChange, showOnly } from "../magic-maze/hud/parts.js";
import { showFingers } from "../magic-maze/hud/pointing.js";
import { talkAtTable } from "../magic-maze/hud/talk.js";
import { setUpTeam } from "../magic-maze/hud/team.js";
import { setUpVotes } from "../magic-maze/hud/votes.js";
import { applyEvent } from "../magic-maze/model/reducer.js";
import { paintMarkup } from "../magic-maze/pictures.js";
import { Session } from "../magic-maze/session.js";
import { say } from "../magic-maze/text/text-mode.js";
import { seatColour } from "../play/controller.js";
import { playSound } from "../play/sound.js";
import { isOver } from "../play/status.js";
import { Aims } from "./aims.js";
import { replay } from "./replay.js";

/** @import { MatchEvent } from "../magic-maze/model/types.js" */
/** @import { Connection, Table } from "../magic-maze/session.js" */
/** @import { Aim } from "../magic-maze/view/aims.js" */

const TICK_MS = 100;
// The board is drawn as if it were this wide, so its labels grow with the screen.
const BOARD_WIDTH = 800;

/** @type {import("./page.js").OpenShow} */
export function openShow(root, over, signal) {
  /** @type {Session | undefined} */
  let session;
  /** @type {Connection} */
  const connection = new MatchConnection(
    root.dataset.matchId ?? "",
    {
      snapshot(frame) {
        if (session) session.onSnapshot(frame);
        else session = watch(root, connection, frame, over, signal);
      },
      event: (frame) => session?.onEvent(frame),
      rejected() {},
      settled() {},
    },
    { isScreen: true },
  );
  signal.addEventListener("abort", () => connection.close());
}

/** @type {(root: HTMLElement, connection: Connection, snapshot: Table, over: () => void, signal: AbortSignal) => Session} */
function watch(root, connection, snapshot, over, signal) {
  const canvas = find(root, '[data-part="board"]', HTMLCanvasElement);
  const view = new BoardView(canvas, { logicalWidth: BOARD_WIDTH });
  const session = new Session(connection, snapshot, { changed, joined: cueNewcomer, refused() {} });
  const aims = new Aims();
  const showAims = onChange((/** @type {Aim[]} */ marks) => view.mark({ aims: marks }));
  const showHurry = onChange((/** @type {boolean} */ hurry) => view.mark({ hurry }));
  const showClock = setUpClock(root, say);
  const showObjective = setUpObjective(session.state);
  const team = setUpTeam(session);
  const votes = setUpVotes(root, session);
  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  paintMarkup(root, session.state.rules);
  showFingers(view, session);
  view.keepClearOf([part("stack-info")]);
  for (const [seat, row] of team.rows.entries()) row.style.setProperty("--mark", seatColour(seat));

  connection.listen((frame) => {
    if (frame.type === "away") session.away = frame.seats;
    else if (frame.type === "players") session.onPlayers(frame.players);
    else if (frame.type === "aimed") aims.set(frame.seat, frame.act, session.now());
    else return;
    tick();
  });

  function tick() {
    const [{ state, players }, now] = [session, session.now()];
    showClock(state, now);
    showHurry(isHurried(state, now));
    playAlong(state, now);
    team.update(now);
    votes.update(now);
    view.setTime(now);
    showAims(aims.marks(state, players, now));
  }

  /** @type {(event?: MatchEvent, jump?: boolean) => void} */
  function changed(event, jump) {
    const { state } = session;
    root.dataset.status = state.status;
    root.dataset.talk = talkAtTable(state);
    root.toggleAttribute("data-alarm", state.alarm && !isOver(state));
    showOnly(part("talk"), talkAtTable(state));
    view.show(state, { animate: !jump, time: session.now() });
    showObjective(state);
    tick();
    if (event) cue(event);
    if (!isOver(state)) return;
    clearInterval(ticker);
    connection.close();
    over();
    replay(
      root,
      applyEvent,
      (then, time, isJump) => view.show(then, { animate: !isJump, time }),
      signal,
    );
  }

  /** @param {MatchEvent} event On a phone, these are only for the player whom they concern. */
  function cue(event) {
    cueEvent(session, event);
    for (const change of event.changes) {
      if (change.type === "signalled") {
        playSound("signal");
        team.nudge(change.seat, change.sender);
      } else if (change.type === "hands_changed" && !session.state.rules.solo_cards) {
        showBanner(gettext("New actions! Check your phones."), "signal");
      }
    }
  }

  changed(undefined, true);
  return session;
}
