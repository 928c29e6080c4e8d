/** Counts a round in, runs its clocks between reports, and counts out its last seconds. */

import { element, findAll, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { formatClock } from "../magic-maze/model/clock.js";
import { playSound } from "../play/sound.js";

const TICK_MS = 100;
const LAST_SECONDS = 10;
const TICKS_FROM_S = 5;
const GO_MS = 800;

export class Clocks {
  #callout;
  /** @type {HTMLElement[]} */
  #clocks = [];
  #startsAt = -Infinity;
  #runsFrom = 0;
  #called = "";

  /** @param {HTMLElement} callout Shows a large figure over the stage. */
  constructor(callout) {
    this.#callout = callout;
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {HTMLElement} stage Its times are in milliseconds from now. */
  follow(stage) {
    const { startsIn, clocksRunIn } = findAll(stage, "[data-starts-in]")[0]?.dataset ?? {};
    this.#startsAt = performance.now() + Number(startsIn ?? -Infinity);
    this.#runsFrom = performance.now() + Number(clocksRunIn);
    this.#clocks = findAll(stage, "[data-clock]");
    this.#tick();
  }

  #tick() {
    const now = performance.now();
    let lastEndsIn = 0;
    for (const clock of this.#clocks) {
      const left = Number(clock.dataset.clock) - Math.max(0, now - this.#runsFrom);
      setText(clock, formatClock(left));
      clock.classList.toggle("urgent", left <= LAST_SECONDS * 1000);
      lastEndsIn = Math.max(lastEndsIn, Math.ceil(left / 1000));
    }
    const toGo = Math.ceil((this.#startsAt - now) / 1000);
    const isEnding = lastEndsIn > 0 && lastEndsIn <= LAST_SECONDS;
    if (toGo > 0) this.#call("countdown", String(toGo), toGo <= TICKS_FROM_S ? "tick" : undefined);
    else if (now < this.#startsAt + GO_MS) this.#call("go", gettext("Go!"), "go");
    else if (isEnding) this.#call("last", String(lastEndsIn), "heartbeat");
    else this.#call("", "");
  }

  /** @type {(kind: string, text: string, sound?: import("../play/sound.js").SoundName) => void} */
  #call(kind, text, sound) {
    if (text === this.#called) return;
    // A report that came a little late must not call the same second twice.
    const isRepeat =
      kind === this.#callout.dataset.kind && Number(text) === Number(this.#called) + 1;
    if (isRepeat) return;
    this.#called = text;
    this.#callout.dataset.kind = kind;
    this.#callout.replaceChildren(element("b", {}, text));
    if (sound) playSound(sound);
  }
}
