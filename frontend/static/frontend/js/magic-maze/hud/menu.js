/** The match's menu: pause, give up and leave. What cannot be undone asks first. */

import { find, part } from "../../dom.js";
import { isOver } from "../../play/status.js";
import { bindDialog } from "../../play/tools.js";
import { isRunning } from "../model/clock.js";
import { showOnly } from "./parts.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function setUpMenu(session) {
  const menu = part("menu");
  const question = find(document, '[data-part="question"]', HTMLDialogElement);
  let isLeaving = false;
  let goAhead = () => {};

  /** @type {(about: string, action: () => void) => void} */
  function ask(about, action) {
    goAhead = action;
    showOnly(question, about);
    question.showModal();
  }

  const giveUp = () => session.send({ type: "vote", motion: "give_up", agree: true });
  function leave() {
    isLeaving = true;
    session.send({ type: "leave" });
  }

  part("go-ahead").addEventListener("click", () => goAhead());
  part("pause").addEventListener("click", () => {
    session.send({ type: "vote", motion: "pause", agree: true });
  });
  part("give-up").addEventListener("click", () => {
    // With the others away, nobody may be left to say no.
    const { state, away, seat: me } = session;
    const absent = [me, ...state.bots, ...state.covered, ...away];
    if (session.players.some((_player, seat) => !absent.includes(seat))) giveUp();
    else ask("give-up", giveUp);
  });
  part("leave").addEventListener("click", () => ask(session.hasCompany ? "leave" : "end", leave));
  // Or Space, which confirms a move, would open the menu again.
  for (const dialog of [menu, question]) {
    dialog.addEventListener("close", () => {
      if (!question.open) part("board").focus({ preventScroll: true });
    });
  }

  return {
    toggleMenu: bindDialog(part("menu-button"), menu),
    update() {
      const { state, seat } = session;
      const isOut = seat === null || isOver(state);
      part("seat-menu").hidden = isOut;
      showOnly(menu, session.hasCompany ? "table" : "alone");
      const mayPropose = state.status === "playing" && !state.vote;
      part("pause").toggleAttribute("disabled", !mayPropose || !isRunning(state));
      part("give-up").toggleAttribute("disabled", !mayPropose);
      if (isOut && question.open) question.close();
      if (!isLeaving || !session.settled) return;
      isLeaving = false;
      if (isOut) part("home").click();
    },
  };
}
