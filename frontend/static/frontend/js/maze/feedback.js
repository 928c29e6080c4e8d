/** What the player hears and feels. Mute stops both. */

import { buzz } from "../play/controller.js";
import { prefersStillness } from "../play/motion.js";
import { muted, playSound } from "../play/sound.js";

/** Milliseconds of buzz and of rest, in turn. */
const BUZZES = { step: [8], bump: [35], go: [50], won: [40, 60, 40, 60, 120], lost: [200] };

/** @param {keyof typeof BUZZES} name */
export function cue(name) {
  playSound(name);
  if (!muted.on && !prefersStillness()) buzz(BUZZES[name]);
}
