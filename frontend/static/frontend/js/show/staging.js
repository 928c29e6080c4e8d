/** Stages a scene that the server has drawn: fits it to the screen, and brings on what is new. */

import { findAll } from "../dom.js";
import { playSound } from "../play/sound.js";

/** @import { SoundName } from "../play/sound.js" */

const SMALLEST_EM = 0.3;
const FITTING_STEPS = 7;

/**
 * Makes the text in each `data-fit` box as large as fits, up to that many em.
 * @param {ParentNode} root
 */
export function fit(root) {
  for (const box of findAll(root, "[data-fit]")) {
    let [fits, tooLarge] = [SMALLEST_EM, Number(box.dataset.fit)];
    for (let step = 0; step < FITTING_STEPS; step++) {
      const size = (fits + tooLarge) / 2;
      box.style.fontSize = `${size}em`;
      const spills = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
      if (spills) tooLarge = size;
      else fits = size;
    }
    box.style.fontSize = `${fits}em`;
  }
}

/**
 * An element whose `data-cue` was not in the last scene enters `data-at` seconds from now, with its
 * `data-sound`. The style sheet says how.
 */
export class Cues {
  /** @type {Set<string | undefined> | undefined} */
  #shown;

  /** @param {HTMLElement} stage */
  play(stage) {
    const cues = findAll(stage, "[data-cue]");
    const sounds = new Set(); // fifty alarms at once ring as one
    for (const cue of cues.filter(({ dataset }) => !this.#shown?.has(dataset.cue))) {
      const { at = "0", sound, linesUp = "0" } = cue.dataset;
      cue.style.setProperty("--at", `${at}s`);
      cue.style.setProperty("--lines-up", linesUp);
      cue.classList.add("entering");
      // After a reload, nothing has just happened.
      if (!sound || !this.#shown || sounds.has(sound + at)) continue;
      sounds.add(sound + at);
      const ring = () => cue.isConnected && playSound(/** @type {SoundName} */ (sound));
      setTimeout(ring, 1000 * Number(at));
    }
    this.#shown = new Set(cues.map(({ dataset }) => dataset.cue));
  }
}
