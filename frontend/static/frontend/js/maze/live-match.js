/** One match on the page, from its first snapshot to its result. */

import { part } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { MatchConnection } from "../live/match-connection.js";
import { showResult, showSentResult } from "../live/result.js";
import { isOver } from "../play/status.js";
import { showConnection } from "../play/tools.js";
import { cue } from "./feedback.js";
import { describeSplit, fellShort, ghostAt, splitsOf } from "./pacer.js";
import { announce, announceResult, showClock, showProblem, showRun, showSplits } from "./panel.js";
import { Run } from "./run.js";
import { Standings } from "./standings.js";
import {
  describeBump,
  describeEnd,
  describeStep,
  describeSurroundings,
  describeWay,
} from "./words.js";

/** @import {MatchEvent, Rejection, Snapshot} from "../live/match-connection.js" */
/** @import { Direction } from "../play/grid.js" */
/** @import {RunData} from "./pacer.js" */
/** @import {Change, Point, State} from "./state.js" */

const CLOCK_INTERVAL_MS = 50;
const LEAVE_PATIENCE_MS = 1500;

export class LiveMatch {
  /** @type {Run | undefined} Set by the first snapshot. */
  run;
  /** @type {string[]} */
  names = [];
  /** @type {Point | undefined} Where the ghost is. */
  ghostAt;
  /** @type {Standings | undefined} */
  #standings;
  #isSolo = "isSolo" in part("maze").dataset;
  #resultAsked = false;
  #elapsedMs = 0;
  #clock = setInterval(() => this.#showClock(), CLOCK_INTERVAL_MS);
  #changed;
  /** @type {string | undefined} The id of the command that asks for the way. */
  #asked;

  /**
   * @param {RunData} data
   * @param {() => void} changed Called when there is something new to draw.
   */
  constructor(data, changed) {
    this.data = data;
    this.#changed = changed;
    /** @type {MatchConnection<State, Change>} */
    this.connection = new MatchConnection(
      data.id,
      {
        snapshot: (frame) => this.#takeSnapshot(frame),
        event: (frame) => this.#takeEvent(frame),
        rejected: (frame) => this.#takeRejection(frame),
        settled: (id) => (id === this.#asked ? this.askWay() : this.run?.forget(id)),
        status: showConnection,
      },
      { wantsResult: this.#isSolo },
    );
    showSentResult(part("result"), this.connection);
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether it hit a wall.
   */
  move(direction) {
    const outcome = this.run?.move(direction);
    if (outcome === "bumped") {
      cue("bump");
      announce(describeBump(direction));
    } else if (outcome === "stepped" && this.run?.runner) {
      this.#show();
      cue("step");
      announce(describeStep(this.run.state, this.run.runner));
    }
    return outcome === "bumped";
  }

  /** Whether the viewer has a run that is still on. */
  get isRunning() {
    return this.run?.seat !== null && this.run?.runner?.status === "playing";
  }

  /** The way is told only once the server has marked the run, and to no spectator of one. */
  askWay() {
    const { run } = this;
    if (!run?.runner) return;
    if (run.runner.assisted || isOver(run.runner)) this.#tellWay();
    else if (run.seat !== null) this.#asked = this.connection.send({ type: "ask_way" });
  }

  #tellWay() {
    if (this.run?.runner) announce(describeWay(this.run.state, this.run.runner));
  }

  /** Gives up the run, and waits a moment for the server to hear of it. */
  async leave() {
    // A racer who has finished still has a seat in the lobby to give up.
    const isRacer = this.names.length > 1 && this.run?.seat !== null;
    if (!this.isRunning && !isRacer) return;
    const id = this.connection.send({ type: "leave" });
    await new Promise((resolve) => {
      this.connection.listen((frame) => frame.id === id && resolve(null));
      setTimeout(resolve, LEAVE_PATIENCE_MS);
    });
  }

  close() {
    this.connection.close();
    clearInterval(this.#clock);
    part("result").hidden = true;
  }

  /** @param {Snapshot<State>} snapshot */
  #takeSnapshot({ state, seat, players }) {
    this.run ??= new Run(state, seat, (message) => this.connection.send(message));
    this.run.takeSnapshot(state);
    this.names = players.map(({ name }) => name);
    if (players.length > 1) this.#standings = new Standings(part("standings"), players, seat);
    this.#show();
    const { runner } = this.run;
    if (runner) announce((isOver(runner) ? describeEnd : describeSurroundings)(state, runner));
  }

  /** @param {MatchEvent<Change>} event */
  #takeEvent(event) {
    if (!this.run) return;
    this.run.takeEvent(event);
    this.#show();
    for (const change of event.changes) this.#tell(change, this.run, event.seat);
  }

  /** @type {(change: Change, run: Run, mover: number | null) => void} */
  #tell(change, { state, runner, seat: ownSeat }, mover) {
    if (change.type === "started") {
      cue("go");
      announce(gettext("Go!"));
    }
    if (change.type === "way_told" && change.seat === ownSeat) this.#tellWay();
    if (runner && change.type === "maze_dealt") {
      cue("go");
      const split = splitsOf(state, this.data.splits)[change.round - 2];
      announce(`${describeSplit(split)} ${describeSurroundings(state, runner)}`);
    }
    if (runner && change.type === "sent_back") {
      cue("lost");
      showProblem(gettext("Out of steps! Try this maze again."));
    }
    if (change.type !== "runner_stopped") return;
    const { seat, status, place } = change;
    if (runner && seat === (ownSeat ?? 0)) {
      // Another racer's step stops a finished runner again, to move them down a place.
      if (status === "lost" || (status === "won" && seat === mover))
        cue(fellShort(this.data.ghost, runner) ? "lost" : status);
      announce(describeEnd(state, runner));
    } else if (place) {
      const text = gettext("%(name)s takes place %(place)s.");
      part("race-news").textContent = format(text, { name: this.names[seat], place });
    }
  }

  /** @param {Rejection} rejection */
  #takeRejection({ id, code, message }) {
    // The first rules version has no such command, and so nothing to mark.
    if (id === this.#asked && code === "not_your_action") this.#tellWay();
    if (!this.run?.forget(id)) return;
    this.#show();
    cue("bump");
    if (this.run.runner?.status === "playing") showProblem(message);
  }

  #show() {
    if (!this.run) return;
    const { state } = this.run;
    showRun(this.run);
    showSplits(state, this.data.splits);
    this.#showClock();
    this.#standings?.show(state);
    this.#changed();
    if (isOver(state) && !this.#resultAsked) {
      this.#resultAsked = true;
      clearInterval(this.#clock);
      announceResult();
      if (!this.#isSolo) showResult(part("result"), this.connection);
    }
  }

  #showClock() {
    if (!this.run) return;
    const [{ state, runner }, now, before] = [this.run, this.connection.now(), this.ghostAt];
    // When a round trip is taken off, the clock waits for that long and does not run backwards.
    this.#elapsedMs = Math.max(this.#elapsedMs, now - state.starts_at - (runner?.lag_ms ?? 0));
    showClock(this.run, now, this.#elapsedMs);
    this.ghostAt = ghostAt(this.data.ghost, state, this.#elapsedMs);
    if (this.ghostAt !== before) this.#changed();
  }
}
