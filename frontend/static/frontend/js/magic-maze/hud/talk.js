/** Whether talk is allowed, and the chat that it opens. */

import { element, find, part } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { onChange, showOnly } from "./parts.js";

/** @import { ChatPanel } from "../../live/chat.js" */
/** @import { Session } from "../session.js" */
/** @typedef {"free" | "window" | "emotes" | "silence"} Talk */

const TYPING_PAUSE_MS = 700;

/** @type {(session: Session) => Talk} */
function talkOf({ state, seat }) {
  if (state.status !== "playing" || seat === null) return "free";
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

  /** @param {boolean} open On a wide screen the chat is always in view. */
  function unfold(open) {
    root.toggleAttribute("data-chat-open", open);
    button.setAttribute("aria-expanded", String(open));
  }
  button.addEventListener("click", () => unfold(!root.hasAttribute("data-chat-open")));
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
    showOnly(button, talk);
    // Alone with bots there is nobody to talk to, and the chat would only cover the board.
    const company = session.players.filter((player) => !player.bot).length > 1;
    unfold(company && (talk === "window" || talk === "emotes"));
  });

  return {
    update: () => show(talkOf(session)),
    openChat() {
      unfold(true);
      (emotes.hidden ? input : find(emotes, "button")).focus();
    },
  };
}
