/** The clock and the countdown. Both are worked out from the server's time, never counted down. */

import { part, setText } from "../../dom.js";
import { format, gettext, ngettext } from "../../i18n.js";
import { playSound } from "../../play/sound.js";
import { secondsToStart } from "../../play/status.js";
import { unusedSquares } from "../model/board.js";
import { afterTimeSquare, elapsedMs, formatClock, isRunning, remainingMs } from "../model/clock.js";
import { onChange } from "./parts.js";

/** @import { State } from "../model/types.js" */

const HURRY_MS = 30_000;
const SPOKEN_SECONDS = [60, 30, 10];

/** @type {(state: State, now: number) => boolean} */
export const isHurried = (state, now) =>
  isRunning(state) && (remainingMs(state, now) ?? Number.POSITIVE_INFINITY) <= HURRY_MS;

/** @type {(state: State, now: number) => string} */
function noteUnderClock(state, now) {
  const after = afterTimeSquare(state, now);
  if (after === null) return gettext("no limit");
  const canFlip = unusedSquares(state, "time").length > 0;
  if (!canFlip || state.rules.time_square !== "flip" || state.status !== "playing") return "";
  if (state.doomed?.length === 0) return gettext("Don't flip!");
  return format(gettext("Hourglass: %(time)s"), { time: formatClock(after) });
}

/**
 * @param {HTMLElement} root
 * @param {(text: string) => void} say
 * @returns {(state: State, now: number) => void}
 */
export function setUpClock(root, say) {
  const [clock, note, countdown, count] = ["clock", "clock-note", "countdown", "count"].map(
    (name) => part(name),
  );
  const tickDown = onChange((/** @type {number | null} */ seconds) => {
    if (seconds === null) return;
    if (seconds * 1000 <= HURRY_MS) playSound(seconds > 10 ? "heartbeat" : "tick");
    if (!SPOKEN_SECONDS.includes(seconds)) return;
    const text = ngettext("%(seconds)s second left.", "%(seconds)s seconds left.", seconds);
    say(format(text, { seconds }));
  });

  return (state, now) => {
    const left = remainingMs(state, now);
    const running = isRunning(state) && left !== null;
    // With no limit the clock counts up, in whole seconds gone by.
    setText(clock, formatClock(left ?? elapsedMs(state, now) - 999));
    setText(note, noteUnderClock(state, now));
    root.toggleAttribute("data-hurry", isHurried(state, now));

    const toStart = secondsToStart(state, now);
    countdown.hidden = state.status !== "countdown";
    setText(count, String(toStart ?? "…"));
    tickDown(running ? Math.ceil(left / 1000) : countdown.hidden ? null : toStart);
  };
}
