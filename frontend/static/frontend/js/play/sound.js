/** Short sounds, synthesised on the spot, and a mute that is remembered. */

import { Preference } from "./preference.js";

/** Each is a wave, a volume, the seconds for a note, and its notes in hertz. 0 is a rest. */
const SOUNDS = /** @satisfies {Record<string, [OscillatorType, number, number, number[]]>} */ ({
  step: ["triangle", 0.14, 0.05, [440]],
  select: ["triangle", 0.1, 0.04, [660]],
  bump: ["square", 0.06, 0.07, [130, 98]],
  tick: ["square", 0.04, 0.05, [880]],
  heartbeat: ["triangle", 0.3, 0.11, [98, 0, 82]],
  go: ["square", 0.06, 0.1, [880, 1319, 1319]],
  explore: ["triangle", 0.16, 0.06, [392, 494, 587, 784]],
  escalator: ["triangle", 0.14, 0.04, [330, 370, 415, 466, 523]],
  vortex: ["sine", 0.16, 0.035, [1047, 784, 523, 392, 587, 880, 1319]],
  item: ["square", 0.05, 0.08, [988, 1319, 1319]],
  time: ["sine", 0.18, 0.11, [784, 1047, 784, 1568]],
  gate: ["square", 0.04, 0.06, [196, 262, 330]],
  signal: ["square", 0.07, 0.08, [1175, 0, 1175, 0, 1568]],
  alarm: ["sawtooth", 0.06, 0.22, [740, 554, 740, 554, 740, 554]],
  exit: ["triangle", 0.16, 0.06, [523, 784, 1047]],
  won: ["square", 0.06, 0.12, [523, 659, 784, 1047, 0, 784, 1047, 1047]],
  lost: ["sawtooth", 0.06, 0.2, [330, 311, 294, 220, 220]],
});

/** @typedef {keyof typeof SOUNDS} SoundName */

export const muted = new Preference("muted");

/** @type {AudioContext | undefined} */
let audio;

// Music asks for sound even when the effects are muted.
let isWanted = false;

/** @type {SoundName[]} They are for one player, and an iPhone cannot vibrate in their place. */
const PERSONAL = ["signal", "bump"];
let isHushed = false;

/** @param {boolean} on A controller leaves the game's sounds to the shared screen. */
export function hush(on) {
  isHushed = on;
}

// A browser lets sound start only from a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, wake, { capture: true });
}

function wake() {
  if ((muted.on && !isWanted) || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // as during a phone call
}

/** The clock that notes are played by, in seconds. Nothing, while the browser allows no sound. */
export function audioTime() {
  isWanted = true;
  // The click that led here from the lobby counts as a gesture in some browsers.
  if (!audio && navigator.userActivation?.hasBeenActive) wake();
  return audio?.state === "running" ? audio.currentTime : undefined;
}

/** @type {(type: OscillatorType, volume: number, frequency: number, at: number, length: number) => void} */
export function playNote(type, volume, frequency, at, length) {
  if (!audio) return;
  const oscillator = new OscillatorNode(audio, { type, frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(volume, at);
  envelope.gain.exponentialRampToValueAtTime(0.002, at + length);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(at);
  oscillator.stop(at + length);
}

/** @param {SoundName} name */
export function playSound(name) {
  const now = muted.on || (isHushed && !PERSONAL.includes(name)) ? undefined : audioTime();
  if (now === undefined) return;
  const [type, volume, length, notes] = SOUNDS[name];
  for (const [index, note] of notes.entries()) {
    if (note) playNote(type, volume, note, now + index * length, length);
  }
}
