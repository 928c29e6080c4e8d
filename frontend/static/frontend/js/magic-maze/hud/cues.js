/** The sound and the banner for each thing that happens. */

import { format, gettext } from "../../i18n.js";
import { playSound } from "../../play/sound.js";
import { handInWords, nudgeInWords } from "../words.js";
import { showBanner } from "./notices.js";

/** @import { SoundName } from "../../play/sound.js" */
/** @import { Action, Change, MatchEvent } from "../model/types.js" */
/** @import { Session } from "../session.js" */

const BUZZ_MS = 120;

/** @type {Partial<Record<Change["type"], SoundName>>} An event plays only the first that fits. */
const SOUNDS = {
  alarm_sounded: "alarm",
  started: "go",
  item_taken: "item",
  hero_left: "exit",
  clock_set: "time",
  square_spent: "time",
  barrier_lifted: "gate",
  tile_placed: "explore",
};

/** @param {Action} action */
export function playMoveSound(action) {
  if (action === "escalator" || action === "vortex") playSound(action);
  else if (action !== "explore") playSound("step");
}

/** @type {(session: Session, event: MatchEvent) => void} */
export function cueEvent(session, event) {
  const types = event.changes.map((change) => String(change.type));
  const { status } = session.state;
  const sound = Object.entries(SOUNDS).find(([type]) => types.includes(type))?.[1];
  if (types.includes("ended")) playSound(status === "won" ? "won" : "lost");
  else if (sound) playSound(sound);
  for (const change of event.changes) {
    // My own moves were heard when I made them.
    if (change.type === "hero_moved" && event.seat !== session.seat) playMoveSound(change.action);
    else cueChange(session, change);
  }
}

/** @type {(session: Session, change: Change) => void} */
function cueChange({ seat, players, state, hand }, change) {
  if (change.type === "alarm_sounded") showBanner(gettext("Alarm! Run for it!"), "alarm");
  if (change.type === "tiles_discarded") {
    showBanner(
      format(gettext("Tiles discarded: %(count)s"), { count: change.tiles.length }),
      "news",
    );
  }
  if (change.type === "hands_changed" && seat !== null) {
    showBanner(
      format(gettext("Hands pass on. Yours: %(hand)s"), { hand: handInWords(hand) }),
      "news",
    );
  }
  if (change.type === "signalled" && change.seat === seat) {
    playSound("signal");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    if (state.rules.signal === "ping") {
      showBanner(nudgeInWords(state, players[change.sender]), "signal");
    }
  }
}
