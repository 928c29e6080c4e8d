/** The sound and the banner for each thing that happens. */

import { format, gettext } from "../../i18n.js";
import { buzz } from "../../play/controller.js";
import { playSound } from "../../play/sound.js";
import { changeInWords } from "../text/news.js";
import { say } from "../text/text-mode.js";
import { about, handInWords, nudgeInWords } from "../words.js";
import { showBanner } from "./notices.js";

/** @import { SoundName } from "../../play/sound.js" */
/** @import { Action, Change, MatchEvent, Player } from "../model/types.js" */
/** @import { Session } from "../session.js" */

const BUZZ_MS = 120;
// A newcomer's page may open well after their seat was handed over.
const NEWCOMER_MS = 20_000;
const WELCOME_MS = 5000;
/** @type {Change["type"][]} Their news is shown as well as told. */
const HEADLINES = ["tiles_returned", "seat_left"];

/** @type {Partial<Record<Change["type"], SoundName>>} An event plays only the first that fits. */
const SOUNDS = {
  alarm_sounded: "alarm",
  started: "go",
  resumed: "go",
  paused: "gate",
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
    const hasFailed = change.type === "vote_changed" && change.next_vote_at > event.at;
    if (hasFailed || HEADLINES.includes(change.type)) {
      showBanner(changeInWords(session, change, event), "news");
    }
  }
}

/** @param {Player} player */
export function cueNewcomer(player) {
  const text = about(gettext("%(name)s takes over from a bot."), player);
  showBanner(text, "news");
  say(text);
}

/** @param {Session} session If I have just taken a bot's seat, tells me what I hold. */
export function welcome(session) {
  const { seat, state, hand } = session;
  const handover = seat === null ? null : state.handover_at[seat];
  if (handover === null || session.now() > handover + NEWCOMER_MS) return;
  const text = format(gettext("You take over from a bot. Your actions: %(hand)s."), {
    hand: handInWords(hand),
  });
  showBanner(text, "signal", WELCOME_MS);
  say(text);
}

function callAttention() {
  playSound("signal");
  buzz(BUZZ_MS);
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
  if (change.type === "hands_changed" && seat !== null && !state.rules.solo_cards) {
    showBanner(
      format(gettext("Everyone swaps! Your actions: %(hand)s"), { hand: handInWords(hand) }),
      "news",
    );
  }
  if (change.type === "vote_changed" && change.vote?.agreed.length === 1) {
    if (seat !== null && change.vote.agreed[0] !== seat) callAttention();
  }
  if (change.type === "signalled" && change.seat === seat) {
    callAttention();
    if (state.rules.signal === "ping") {
      showBanner(nudgeInWords(state, players[change.sender]), "signal");
    }
  }
}
