/** Whether talk is allowed, and the chat that it opens. */

import { element, find, part } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { isRunning } from "../model/clock.js";
import { onChange, showOnly } from "./parts.js";

/** @import { ChatPanel } from "../../live/chat.js" */
/** @import { Session } from "../session.js" */
/** @typedef {"free" | "pause" | "window" | "emotes" | "silence"} Talk */

const TYPING_PAUSE_MS = 700;
const chatCoversBoard = matchMedia("(max-width: 559px) and (max-height: 419px)");

/** @type {(session: Session) => Talk} */
const talkOf = ({ state, seat }) =>
  seat === null && state.paused_at === null ? "free" : talkAtTable(state);

/** @type {(state: Session["state"]) => Talk} For those who play. */
export function talkAtTable(state) {
  if (state.paused_at !== null) return "pause";
  if (!isRunning(state) || state.rules.talk === "always") return "free";
  if (state.talk_since === null) return "silence";
  return state.rules.talk === "emotes" ? "emotes" : "window";
}

/** Somebody cut off in mid-word types on for a moment. Those letters must not play the game. */
function swallowRestOfTyping() {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), TYPING_PAUSE_MS);
  /** @param {KeyboardEvent} event */
  function swallow(event) {
    if (/^(Arrow|Tab|Escape)/.test(event.key)) return stop.abort();
    event.stopPropagation();
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), TYPING_PAUSE_MS);
  }
  addEventListener("keydown", swallow, { capture: true, signal: stop.signal });
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {ChatPanel} chat
 */
export function setUpTalk(root, session, chat) {
  const [button, emotes] = [part("talk"), part("emotes")];
  const input = find(part("chat"), "input", HTMLInputElement);

  /** @param {boolean} open On a wide screen it also shows whenever people may talk. */
  function unfold(open) {
    root.toggleAttribute("data-chat-open", open);
    button.setAttribute("aria-expanded", String(open));
  }
  button.addEventListener("click", () => unfold(!root.hasAttribute("data-chat-open")));
  part("chat").addEventListener("chatwanted", () => unfold(true));
  input.addEventListener("keydown", ({ key }) => key === "Escape" && part("board").focus());

  for (const emote of session.state.rules.emotes) {
    const choice = element("button", { type: "button", class: "tool" }, emote);
    choice.addEventListener("click", () => chat.say(emote));
    emotes.append(choice);
  }

  const show = onChange((/** @type {Talk} */ talk) => {
    const isClosed = talk === "silence" || talk === "emotes";
    if (isClosed && input.matches(":focus")) {
      if (input.value) swallowRestOfTyping();
      part("board").focus({ preventScroll: true });
    }
    const reasons = { silence: gettext("No talking now"), emotes: gettext("Emotes only") };
    chat.setSilence(isClosed ? reasons[talk] : null);
    root.dataset.talk = talk;
    emotes.hidden = talk !== "emotes";
    showOnly(button, talk === "pause" ? "free" : talk);
    // Alone with bots there is nobody to talk to, and the chat would only cover the board.
    const isTime = session.hasCompany && talk !== "free" && talk !== "silence";
    // On a sofa, people talk aloud.
    unfold(isTime && !chatCoversBoard.matches && !root.hasAttribute("data-controller"));
  });

  return {
    update() {
      show(talkOf(session));
      root.toggleAttribute("data-company", session.hasCompany);
      chat.offerPhrases(isRunning(session.state) && session.seat !== null ? "plan" : "table");
    },
    openChat() {
      unfold(true);
      (emotes.hidden ? input : find(emotes, "button")).focus();
    },
  };
}
