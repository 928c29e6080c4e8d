/** All that stands around the canvas: the steps, the clock, the message and the live region. */

import { element, part, setText } from "../dom.js";
import { decimal, format, gettext, ngettext } from "../i18n.js";
import { playSound } from "../play/sound.js";
import { isOver, secondsToStart } from "../play/status.js";
import { formatSeconds } from "../play/words.js";
import { describeSplit, splitsOf } from "./pacer.js";
import { describeEnd, describeRound } from "./words.js";

/** @import {Run} from "./run.js" */
/** @import {State} from "./state.js" */

const HURRY_MS = 10_000;
const FEW_STEPS = 3;

/** @type {(name: string, text: string) => void} */
const write = (name, text) => setText(part(name), text);

/** @param {string} text Spoken again even if it is the same as the last. */
export function announce(text) {
  part("narration").replaceChildren(text);
}

/** Speaks the result's headline when it comes. The server knows the time that counts. */
export function announceResult() {
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    announce(part("result").querySelector("h2")?.textContent?.trim() ?? "");
  }).observe(part("result"), { childList: true });
}

/** @param {Run} run */
function messageFor({ state, runner, seat }) {
  if (runner && isOver(runner)) return describeEnd(state, runner);
  if (isOver(state)) return gettext("The race is over.");
  if (seat === null || !runner) return gettext("You are watching.");
  if (state.status === "countdown") return gettext("Get ready! Plan your route.");
  if (runner.steps >= state.step_limit) {
    if (state.round) return gettext("No steps left! One more sends you back to the start.");
    return gettext("No steps left! One more ends the run.");
  }
  if (runner.assisted) return gettext("You had help, so this run does not count.");
  if (state.round) return describeRound(state);
  if (runner.steps === 0) return gettext("Drag the smiley to the gold, or use the arrows.");
  const text = ngettext(
    "You have %(limit)s step to reach the gold.",
    "You have %(limit)s steps to reach the gold.",
    state.step_limit,
  );
  return format(text, { limit: state.step_limit });
}

/** @param {Run} run */
export function showRun(run) {
  const { state, runner } = run;
  write("steps", `${runner?.steps ?? "–"} / ${state.step_limit}`);
  write("par", String(state.par));
  write("message", messageFor(run));
  part("message").dataset.status = runner?.status ?? "";
  const stepsLeft = state.step_limit - (runner?.steps ?? 0);
  part("steps").classList.toggle("bad", stepsLeft <= FEW_STEPS && runner?.status !== "won");
}

/**
 * A Sprint's row of split times.
 * @type {(state: State, toBeat: number[]) => void}
 */
export function showSplits(state, toBeat) {
  if (!state.rounds) return;
  const splits = splitsOf(state, toBeat);
  const cells = Array.from({ length: state.rounds }, (_none, index) => {
    if (index >= splits.length) {
      return element(
        "li",
        index === splits.length ? { "aria-current": "step" } : {},
        `${index + 1}`,
      );
    }
    const { ms, behind } = splits[index];
    const [sign, colour] = behind === undefined ? [] : behind > 0 ? ["+", "bad"] : ["−", "good"];
    const figure = (sign ?? "") + decimal(Math.floor(Math.abs(behind ?? ms) / 10) / 100, 2);
    return element(
      "li",
      { class: colour ?? "gold" },
      element("span", { "aria-hidden": "true" }, figure),
      element("span", { class: "visually-hidden" }, describeSplit(splits[index])),
    );
  });
  part("splits").replaceChildren(...cells);
}

/**
 * Asks before the day's only ranked attempt is lost. Its clock goes on meanwhile.
 * @type {(text: string, yes: string, goAhead: () => void) => void}
 */
export function ask(text, yes, goAhead) {
  const dialog = /** @type {HTMLDialogElement} */ (part("ask"));
  write("ask-text", text);
  write("ask-yes", yes);
  // The dialog's `close` event is queued, and could be taken for the next question's answer.
  part("ask-yes").onclick = goAhead;
  dialog.showModal();
}

/**
 * A solo run counts up, and a race down.
 * @param {Pick<Run, "state" | "runner">} run
 * @param {number} now The match's time.
 * @param {number} elapsed The run's.
 */
export function showClock({ state, runner }, now, elapsed) {
  const { status, starts_at, ends_at } = state;
  const count = status === "countdown" ? String(secondsToStart(state, now) ?? "…") : "";
  if (count && count !== part("countdown").textContent) playSound("tick");
  write("countdown", count);

  const left = ends_at === null ? null : Math.max(0, ends_at - Math.max(now, starts_at));
  const running = formatSeconds(left ?? elapsed, 1);
  const finish = runner?.time_ms ?? null;
  write("time", !isOver(state) ? running : finish === null ? "–" : formatSeconds(finish));
  part("time").classList.toggle("bad", status === "playing" && left !== null && left < HURRY_MS);
}

/** @param {string} text */
export function showProblem(text) {
  write("message", text);
  part("message").dataset.status = "problem";
  announce(text);
}
