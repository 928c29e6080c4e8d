/** A socket that notices when it is dead, and comes back by itself. */

import { LANGUAGE } from "../i18n.js";
import { expectSocket } from "./blocked.js";
import { backOffMs, serverAnswers } from "./retry.js";
import { stayAwake } from "./wake-lock.js";

/** @typedef {{type: string} & Record<string, any>} Frame */
/**
 * @typedef {object} Status
 * @property {"connecting" | "open" | "reconnecting" | "stalled"} state `stalled`: connected, but
 *   the server cannot store moves just now.
 * @property {boolean} [crowded] The last socket was refused, because too many are open.
 * @property {number | null} rtt The round trip in ms.
 */
/**
 * @typedef {object} SocketHandlers
 * @property {(frame: Frame) => void} frame
 * @property {(status: Status) => void} [status]
 * @property {() => void} [opened]
 */
/**
 * @typedef {object} SocketOptions
 * @property {boolean} [isScreen] A shared screen is nobody, whoever is logged in.
 * @property {boolean} [wantsResult] A solo run's result panel is to come as a frame.
 */

const HEARTBEAT_MS = 2000;
// How long the server may be silent. After a restart it seats a crowd in turn, and whoever gave up
// on a handshake would go to the back.
const PATIENCE_MS = { handshake: 30_000, firstFrame: 10_000, heartbeat: 4000 };
const NOTICE_DELAY_MS = 20_000;
const CLOSE_SIGNED_OUT = 4401;
const CLOSE_TOO_MANY = 4409;

export class LiveSocket {
  /** @type {Status} */
  status = { state: "connecting", rtt: null };
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | null} When the handshake or heartbeat that has had no answer was sent. */
  #waitingSince = null;
  #patienceMs = PATIENCE_MS.handshake;
  #heardAt = 0;
  #failures = 0;
  #retry = 0;
  #stop = new AbortController();
  #endWarning = expectSocket();
  #url;
  #handlers;

  /**
   * @param {string} path
   * @param {SocketHandlers} handlers
   * @param {SocketOptions} [options]
   */
  constructor(path, handlers, { isScreen = false, wantsResult = false } = {}) {
    const origin = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}`;
    const flags = `${isScreen ? "&screen" : ""}${wantsResult ? "&result" : ""}`;
    this.#url = `${origin}${path}?language=${LANGUAGE}${flags}`;
    this.#handlers = handlers;
    const { signal } = this.#stop;
    const beat = setInterval(() => this.#beat(), HEARTBEAT_MS);
    signal.addEventListener("abort", () => clearInterval(beat));
    // A phone that wakes should not sit out the rest of a back-off.
    const wake = () => (this.#socket ? this.#beat() : this.#reconnect());
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
    this.#connect();
  }

  /**
   * @param {object} message
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  close() {
    this.#endWarning();
    this.#stop.abort();
    this.#discard();
  }

  async #reconnect() {
    clearTimeout(this.#retry);
    const isUp = await serverAnswers();
    if (this.#socket || this.#stop.signal.aborted) return; // while it was asking
    if (isUp) this.#connect();
    else this.#retryLater();
  }

  #connect() {
    this.#discard();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#waitingSince = performance.now();
    this.#patienceMs = PATIENCE_MS.handshake;
    socket.onopen = () => {
      this.#endWarning();
      this.#waitingSince = null;
      this.#patienceMs = PATIENCE_MS.firstFrame;
      // A notice may have been missed. Asking for it can wait until the crowd is seated.
      if (this.#heardAt) setTimeout(lookForNotices, NOTICE_DELAY_MS * (0.5 + Math.random()));
      stayAwake();
      this.#report({ state: "open" });
      this.#beat();
      this.#handlers.opened?.();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) =>
      code === CLOSE_SIGNED_OUT ? location.reload() : this.#lost(code);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#heardAt = performance.now();
    this.#patienceMs = PATIENCE_MS.heartbeat;
    this.#failures = 0;
    if (frame.type === "heartbeat" && this.#waitingSince !== null) {
      const rtt = Math.round(this.#heardAt - this.#waitingSince);
      this.#waitingSince = null;
      this.#report({ rtt });
    } else if (frame.type === "stalled") {
      this.#report({ state: frame.stalled ? "stalled" : "open" });
    } else if (frame.type === "notice") {
      lookForNotices();
    }
    if (frame.type !== "heartbeat") stayAwake();
    this.#handlers.frame(frame);
  }

  #beat() {
    const now = performance.now();
    // The server counts a player as away from their last heartbeat.
    const beat = { type: "heartbeat", again_ms: HEARTBEAT_MS };
    if (this.#waitingSince === null) {
      if (this.send(beat)) this.#waitingSince = now;
    } else if (this.#socket) {
      const silentMs = now - Math.max(this.#waitingSince, this.#heardAt);
      if (silentMs > this.#patienceMs) this.#lost();
      else if (silentMs > PATIENCE_MS.heartbeat && this.status.state === "connecting") {
        this.#report({ state: "reconnecting" }); // so that the page says why nothing happens
      }
    }
  }

  /** @param {number} [code] */
  #lost(code) {
    this.#discard();
    this.#report({ state: "reconnecting", rtt: null, crowded: code === CLOSE_TOO_MANY });
    this.#retryLater();
  }

  #retryLater() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#reconnect(), backOffMs(this.#failures++));
  }

  #discard() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Partial<Status>} change */
  #report(change) {
    this.status = { ...this.status, ...change };
    this.#handlers.status?.(this.status);
  }
}

function lookForNotices() {
  document.dispatchEvent(new Event("mazesite:notice"));
}

/** An id for a command. `crypto.randomUUID` would need a secure context. */
export function newCommandId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}
