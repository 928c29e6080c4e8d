/** One match's socket: events once each and in order, and commands that outlast a reconnection. */

import { isOver } from "../play/status.js";
import { goToNextMatch } from "./next-match.js";
import { ServerClock } from "./server-clock.js";
import { LiveSocket, newCommandId } from "./socket.js";

/** @typedef {{name: string, bot: boolean, program?: boolean}} SeatedPlayer */
/**
 * @template State
 * @typedef {{seq: number, seat: number | null, players: SeatedPlayer[], state: State}} Snapshot
 */
/**
 * @template Change
 * @typedef {object} MatchEvent
 * @property {number} seq
 * @property {string | null} id
 * @property {number | null} seat
 * @property {string} kind
 * @property {number} at
 * @property {Change[]} changes
 */
/** @typedef {{id: string | null, code: string, message: string}} Rejection */
/**
 * @template State, Change
 * @typedef {object} MatchHandlers
 * @property {(frame: Snapshot<State>) => void} snapshot Replaces all that came before. A command
 *   that is still unanswered is sent again, unless it has expired.
 * @property {(frame: MatchEvent<Change>) => void} event
 * @property {(frame: Rejection) => void} rejected
 * @property {(id: string) => void} settled A command will get no other answer: it is already part
 *   of the snapshot, or has expired.
 * @property {(status: import("./socket.js").Status) => void} [status]
 */

/** @template State, Change */
export class MatchConnection {
  /** @type {Map<string, {command: object, expiresAt: number}>} By id, oldest first. */
  #unanswered = new Map();
  /** @type {Set<(frame: import("./socket.js").Frame) => void>} */
  #listeners = new Set();
  #clock = new ServerClock();
  #seq = 0;
  #synced = false;
  /** @type {number | null} */
  #seat = null;
  #handlers;
  #socket;

  /**
   * @param {string} matchId
   * @param {MatchHandlers<State, Change>} handlers
   * @param {import("./socket.js").SocketOptions} [options]
   */
  constructor(matchId, handlers, options = {}) {
    this.matchId = matchId;
    this.#handlers = handlers;
    this.#socket = new LiveSocket(
      `/ws/matches/${matchId}/`,
      {
        frame: (frame) => this.#receive(frame),
        status: (status) => {
          if (status.state === "reconnecting") this.#synced = false;
          handlers.status?.(status);
        },
      },
      options,
    );
    if (options.isScreen) return; // it stays on its page at the next match
    this.listen(({ type, match }) => type === "next_match" && goToNextMatch(`/matches/${match}/`));
  }

  /** The server's time in this match, in ms. */
  now() {
    return this.#clock.now();
  }

  /**
   * Sends a command now or, if the connection is down, when it is back.
   * @param {{type: string} & Record<string, unknown>} message
   * @param {number} [lifetimeMs] A connection that is back later than this does not send it.
   * @returns {string} Its id.
   */
  send(message, lifetimeMs = Number.POSITIVE_INFINITY) {
    const id = newCommandId();
    const command = { ...message, id, seen: this.#seq };
    if (this.#synced) this.#socket.send(command);
    this.#unanswered.set(id, { command, expiresAt: this.now() + lifetimeMs });
    return id;
  }

  /**
   * Also hands every frame to a listener, such as the chat panel.
   * @param {(frame: import("./socket.js").Frame) => void} listener
   */
  listen(listener) {
    this.#listeners.add(listener);
  }

  close() {
    holdNotices(false);
    this.#socket.close();
  }

  /** @param {any} frame */
  #receive(frame) {
    if (frame.id) this.#unanswered.delete(frame.id);
    if (frame.type === "snapshot") this.#takeSnapshot(frame);
    else if (frame.type === "event") this.#takeEvent(frame);
    else if (frame.type === "rejected") this.#handlers.rejected(frame);
    else if (frame.type === "heartbeat") this.#clock.read(frame.now, this.#socket.status.rtt);
    for (const listener of this.#listeners) listener(frame);
  }

  /** @param {Snapshot<State & {now: number}>} snapshot */
  #takeSnapshot(snapshot) {
    const unanswered = this.#synced ? [] : [...this.#unanswered];
    this.#seq = snapshot.seq;
    this.#synced = true;
    this.#seat = snapshot.seat;
    const { state, seat } = /** @type {Snapshot<any>} */ (snapshot);
    holdNotices(!isOver(state) && !state.bots?.includes(seat));
    this.#clock.read(snapshot.state.now, this.#socket.status.rtt);
    this.#handlers.snapshot(snapshot);
    for (const [id, { command, expiresAt }] of unanswered) {
      // By the server's time, since a device's timer stands still while it sleeps.
      if (snapshot.state.now < expiresAt) {
        this.#socket.send(command);
      } else {
        this.#unanswered.delete(id);
        this.#handlers.settled(id);
      }
    }
  }

  /** @param {MatchEvent<Change>} event */
  #takeEvent(event) {
    if (event.seq === this.#seq + 1) {
      this.#seq = event.seq;
      const hasEnded = event.changes.some((/** @type {any} */ { type }) => type === "ended");
      if (hasEnded || (event.kind === "left" && event.seat === this.#seat)) holdNotices(false);
      this.#handlers.event(event);
    } else if (event.seq > this.#seq) {
      this.#socket.send({ type: "sync" });
    } else if (event.id) {
      this.#handlers.settled(event.id);
    }
  }
}

/** @param {boolean} on Nothing may cover a running game, so notices wait for its end. */
function holdNotices(on) {
  document.dispatchEvent(new CustomEvent("mazesite:playing", { detail: on }));
}
