/** Who holds what. Pressing a player nudges them, or gives them the Do Something pawn. */

import { part, setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { isOver } from "../../play/status.js";
import { isRunning } from "../model/clock.js";
import { paintAction, paintSymbol } from "../pictures.js";
import { about, handInWords, nudgeInWords } from "../words.js";
import { onChange, showOnly } from "./parts.js";

/** @import { Action } from "../model/types.js" */
/** @import { Session } from "../session.js" */

/** @type {(session: Session, seat: number, template: HTMLTemplateElement) => HTMLElement} */
function makeRow(session, seat, template) {
  const row = part("player", document.importNode(template.content, true));
  const { signal } = session.state.rules;
  const button = part("signal", row);
  part("signal-verb", row).textContent =
    // Translators: a screen reader says a player's name after each of these two.
    signal === "ping" ? gettext("Nudge") : gettext("Give the pawn to");
  for (const canvas of row.querySelectorAll("canvas"))
    paintSymbol(canvas, signal === "ping" ? "ping" : "pawn");
  button.addEventListener("click", () => session.send({ type: "signal", seat }));
  return row;
}

/** @type {(row: HTMLElement, hand: Action[]) => void} */
function showHand(row, hand) {
  const icons = hand.map((action) => {
    const canvas = document.createElement("canvas");
    paintAction(canvas, action);
    return canvas;
  });
  part("hand", row).replaceChildren(...icons);
  part("hand", row).setAttribute("aria-label", handInWords(hand));
  part("hand", row).title = handInWords(hand);
}

/** @type {(session: Session, seat: number) => string} The tag beside a name. */
function standingOf({ state, seat: me, away, players }, seat) {
  if (seat === me) return "me";
  if (state.left.includes(seat)) return "left";
  if (state.bots.includes(seat)) return "bot";
  if (state.covered.includes(seat)) return "stand-in";
  if (away.includes(seat)) return "away";
  return players[seat].program ? "program" : "";
}

/** @param {Session} session */
export function setUpTeam(session) {
  const template = /** @type {HTMLTemplateElement} */ (part("player-template"));
  const rows = session.players.map((_player, seat) => makeRow(session, seat, template));
  const buttons = rows.map((row) => part("signal", row));
  const pawnCall = part("pawn-call");
  part("players").replaceChildren(...rows);
  part("team").dataset.seats = String(rows.length);

  const showHands = onChange((/** @type {Action[][]} */ hands) => {
    for (const [seat, row] of rows.entries()) showHand(row, hands[seat]);
  });

  function returnPawn() {
    if (session.state.pawn?.seat === session.seat) session.send({ type: "return_pawn" });
  }
  pawnCall.addEventListener("click", returnPawn);

  /** @param {number} now */
  function update(now) {
    const { state, seat: me, players } = session;
    const { pawn, rules } = state;
    const signals = me !== null && rules.signal !== "none" && state.signallers.includes(me);
    const last = me === null ? null : state.signalled_at[me];
    const cooling = last !== null && now < last + rules.signal_cooldown_ms;
    const mayPass = signals && rules.pawn_passes && pawn?.seat === me;
    showHands(state.hands);
    showOnly(part("team-hint"), signals && rows.length > 1 && !isOver(state) ? rules.signal : "");
    for (const [seat, row] of rows.entries()) {
      setText(part("name", row), players[seat].name);
      buttons[seat].title = players[seat].name;
      row.toggleAttribute("data-mine", seat === me);
      showOnly(row, standingOf(session, seat));
      const canSignal = signals && seat !== me && isRunning(state);
      buttons[seat].toggleAttribute("disabled", !canSignal);
      part("signal-verb", row).hidden = !canSignal;
      row.toggleAttribute("data-waiting", !mayPass && (cooling || !!pawn));
      row.toggleAttribute("data-pawn", pawn?.seat === seat);
      const sender = pawn?.seat === seat ? players[pawn.sender] : undefined;
      setText(part("sender", row), sender ? about(gettext("from %(name)s"), sender) : "");
    }
    pawnCall.hidden = !pawn || pawn.seat !== me || state.status !== "playing";
    showOnly(pawnCall, mayPass ? "passes" : "returns");
    if (pawn) setText(part("pawn-sender"), nudgeInWords(state, players[pawn.sender]));
  }

  /** @type {(seat: number, sender: number) => void} Shakes a row, so that all see who was signalled. */
  function nudge(seat, sender) {
    rows[seat].dataset.nudgedBy = about(gettext("from %(name)s"), session.players[sender]);
    rows[seat].classList.remove("nudged");
    requestAnimationFrame(() => requestAnimationFrame(() => rows[seat].classList.add("nudged")));
  }

  return { rows, update, nudge, returnPawn };
}
