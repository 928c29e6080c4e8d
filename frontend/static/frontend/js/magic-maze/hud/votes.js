/** An open vote, and the curtain that hides the board in a pause. */

import { part, setText } from "../../dom.js";
import { format, gettext } from "../../i18n.js";
import { isOver } from "../../play/status.js";
import { pollInWords } from "../words.js";
import { onPress, showOnly } from "./parts.js";

/** @import { Session } from "../session.js" */

// A ballot appears over the board, perhaps under a finger that was meant for a square.
const DEAF_MS = 600;

/**
 * @param {HTMLElement} root
 * @param {Session} session
 */
export function setUpVotes(root, session) {
  const ballot = part("ballot");
  let shownAt = 0;

  function isAsked() {
    const { state, seat } = session;
    return !!state.vote && seat !== null && !state.vote.agreed.includes(seat);
  }

  /** @param {boolean} agree */
  function answer(agree) {
    const { vote } = session.state;
    if (vote && isAsked()) session.send({ type: "vote", motion: vote.motion, agree });
  }

  const buttons = [onPress("agree", () => answer(true)), onPress("refuse", () => answer(false))];
  const resume = onPress("resume", () => {
    session.send({ type: "vote", motion: "resume", agree: true });
  });

  /** @param {number} now */
  function update(now) {
    const { state, seat, players } = session;
    const { vote, bots, covered } = state;
    root.toggleAttribute("data-paused", state.paused_at !== null);
    resume.hidden = seat === null || !!vote || state.held;
    showOnly(part("curtain"), state.held ? "held" : "agreed");
    if (ballot.hidden) shownAt = performance.now();
    ballot.hidden = !vote || isOver(state);
    if (!vote) return;
    const voters = players.filter(
      (_player, each) => vote.agreed.includes(each) || ![...bots, ...covered].includes(each),
    );
    const seconds = Math.max(0, Math.ceil((vote.until - now) / 1000));
    const counts = { agreed: vote.agreed.length, voters: voters.length, seconds };
    setText(part("motion"), pollInWords(vote, players));
    setText(
      part("tally"),
      format(gettext("%(agreed)s of %(voters)s agree · %(seconds)s s"), counts),
    );
    for (const button of buttons) {
      button.hidden = !isAsked();
      button.toggleAttribute("disabled", performance.now() < shownAt + DEAF_MS);
    }
  }

  return { update, answer };
}
