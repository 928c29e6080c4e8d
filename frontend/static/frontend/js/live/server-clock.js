/** The server's time in a match, whatever the device's clock says. */

// More than any fair error of one reading. Beyond it the device has slept, and its timer with it.
const JUMP_MS = 400;

export class ServerClock {
  /** @type {number | null} */
  #offset = null;

  now() {
    return performance.now() + (this.#offset ?? 0);
  }

  /**
   * @param {number} serverTime The time in a frame that has just arrived.
   * @param {number | null} rtt
   */
  read(serverTime, rtt) {
    // A slow answer was probably held up on one leg, so it is not halved in full.
    const offset = serverTime + Math.min(rtt ?? 0, 600) / 2 - performance.now();
    if (this.#offset === null || offset - this.#offset > JUMP_MS) this.#offset = offset;
    else this.#offset += Math.max(-JUMP_MS, offset - this.#offset) / 4;
  }
}
