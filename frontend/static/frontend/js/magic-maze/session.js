/** One match as this page knows it: what the server has said, and my moves that are on their way. */

import { isRunning } from "./model/clock.js";
import { predict } from "./model/prediction.js";
import { applyEvent } from "./model/reducer.js";

/** @import { MatchConnection } from "../live/match-connection.js" */
/** @import { Act, Change, MatchEvent, Motion, Player, Point, State } from "./model/types.js" */
/** @typedef {MatchConnection<State, Change>} Connection */
/** @typedef {{seat: number | null, players: Player[], away?: number[], state: State}} Table */
/**
 * @typedef {{type: "signal", seat: number}
 *   | {type: "vote", motion: Motion, agree: boolean}
 *   | {type: "return_pawn" | "turn_card" | "leave"}} Command
 */

/**
 * @typedef {object} Listener
 * @property {(event?: MatchEvent, jump?: boolean) => void} changed A snapshot is a jump. A change
 *   with no event is a prediction, made or withdrawn.
 * @property {(message: string, act?: Act) => void} refused
 * @property {(player: Player) => void} joined A person has taken a bot's seat.
 */

// Room to notice a dead connection and make a new one. Any later, and the team has moved on.
const MOVE_LIFETIME_MS = 20_000;
const POINT_LIFETIME_MS = 2000;

export class Session {
  /** @type {Map<string, Act | undefined>} My unanswered commands, of which some are acts. */
  #pending = new Map();
  #listener;
  #seat;

  /**
   * @param {Connection} connection
   * @param {Table} snapshot
   * @param {Listener} listener
   */
  constructor(connection, { seat, players, away = [], state }, listener) {
    this.connection = connection;
    this.#listener = listener;
    this.#seat = seat;
    this.players = players;
    /** The seats of the people who are not connected. */
    this.away = away;
    /** The server's word. */
    this.confirmed = state;
    /** What to show: the server's word, and my moves that it has yet to answer. */
    this.state = state;
  }

  /** The server's match time. */
  now() {
    return this.connection.now();
  }

  /** Null for a spectator, and for somebody who has left. */
  get seat() {
    return this.#seat !== null && this.confirmed.left.includes(this.#seat) ? null : this.#seat;
  }

  /** Whether another person plays in this match. */
  get hasCompany() {
    return this.players.some(
      (_player, seat) => seat !== this.seat && !this.state.bots.includes(seat),
    );
  }

  get hand() {
    return this.seat === null ? [] : this.state.hands[this.seat];
  }

  get mayPoint() {
    const { state } = this;
    const isTalking = state.talk_since !== null && state.rules.talk === "free";
    return this.seat !== null && isRunning(state) && isTalking;
  }

  /** @param {Point} at */
  point(at) {
    if (this.mayPoint) this.connection.send({ type: "point", at }, POINT_LIFETIME_MS);
  }

  /** Whether the server has answered all that I sent. */
  get settled() {
    return this.#pending.size === 0;
  }

  /** @param {Act} act */
  act(act) {
    this.#pending.set(this.connection.send({ type: "act", ...act }, MOVE_LIFETIME_MS), act);
    this.#update();
  }

  /** @param {Command} command */
  send(command) {
    const lifetimeMs = command.type === "leave" ? undefined : MOVE_LIFETIME_MS;
    this.#pending.set(this.connection.send(command, lifetimeMs), undefined);
  }

  /** @param {Table} frame */
  onSnapshot({ seat, players, away = [], state }) {
    this.#seat = seat;
    this.away = away;
    this.confirmed = state;
    this.onPlayers(players);
    this.#update(undefined, true);
  }

  /** @param {Player[]} players */
  onPlayers(players) {
    const joined = players.filter(
      ({ bot }, seat) => !bot && this.players[seat].bot && seat !== this.seat,
    );
    this.players = players;
    for (const player of joined) this.#listener.joined(player);
  }

  /** @param {MatchEvent} event */
  onEvent(event) {
    if (event.id && event.seat === this.seat) this.#pending.delete(event.id);
    this.confirmed = applyEvent(this.confirmed, event);
    this.#update(event);
  }

  /** @param {{id: string | null, message: string}} frame */
  onRejected({ id, message }) {
    if (id === null || !this.#pending.has(id)) return;
    const act = this.#pending.get(id);
    this.forget(id);
    this.#listener.refused(message, act);
  }

  /** @param {string} id A command that will bring no new event. */
  forget(id) {
    if (this.#pending.delete(id)) this.#update();
  }

  /** @type {(event?: MatchEvent, jump?: boolean) => void} */
  #update(event, jump) {
    const acts = [...this.#pending.values()].filter((act) => act !== undefined);
    this.state = predict(this.confirmed, acts);
    this.#listener.changed(event, jump);
  }
}
