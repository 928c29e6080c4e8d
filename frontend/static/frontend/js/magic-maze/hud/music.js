/** A little music: a bass line on tiptoe, which breaks into a run when the alarm sounds. */

import { Preference } from "../../play/preference.js";
import { audioTime, muted, playNote } from "../../play/sound.js";
import { isRunning } from "../model/clock.js";
import { isHurried } from "./clock.js";

const A2_HZ = 110;
const LOOK_AHEAD_S = 0.3;

/** @type {(score: string) => number[]} Semitones above A2. A dot is a rest. */
const notes = (score) => score.trim().split(/\s+/).map(Number);
const SNEAK = {
  bass: notes(
    "0 . . 3 5 . 6 . 7 . . 3 5 . 3 . 0 . . 3 5 . 6 . 7 . 10 . 7 . . . 5 . . 8 10 . 11 . 12 . . 8 10 . 8 . 7 . . 5 3 . 2 . 0 . -2 . -1 . . .",
  ),
  lead: notes(
    ". . . . . . . . . . . . . . . . . . . . . . . . . . . . 31 30 31 . . . . . . . . . . . . . 32 . 29 . 31 . . . . . 26 27 24 . . . . . . .",
  ),
};
const CHASE = {
  bass: notes("0 12 0 12 0 12 3 5 0 12 0 12 7 6 5 3 5 17 5 17 5 17 8 10 7 19 7 19 7 5 3 2"),
  lead: notes("24 . 27 . 31 . 30 31 . . 27 . 24 . . . 29 . 32 . 36 . 35 36 . . 31 . 35 . . ."),
};
/** `beat` is the seconds for a note. */
const TUNES = {
  sneaking: { ...SNEAK, beat: 0.27 },
  running: { ...CHASE, beat: 0.19 },
  hurrying: { ...CHASE, beat: 0.145 },
};

/** Off at first for whoever has turned the sound off. */
export const noMusic = new Preference("no-music", muted.on);

let [nextAt, count] = [0, 0];

/**
 * Plays the next moment of the tune that fits, so it must be called several times a second.
 * @param {import("../model/types.js").State} state
 * @param {number} time The match's.
 */
export function playAlong(state, time) {
  const now = noMusic.on || document.hidden || !isRunning(state) ? undefined : audioTime();
  if (now === undefined) return;
  const tune = isHurried(state, time) ? "hurrying" : state.alarm ? "running" : "sneaking";
  const { bass, lead, beat } = TUNES[tune];
  for (nextAt = Math.max(nextAt, now); nextAt < now + LOOK_AHEAD_S; nextAt += beat, count++) {
    const [low, high] = [bass, lead].map((line) => A2_HZ * 2 ** (line[count % line.length] / 12));
    if (low) playNote("triangle", 0.09, low, nextAt, 1.6 * beat);
    if (high) playNote("sine", 0.035, high, nextAt, 2 * beat);
  }
}
