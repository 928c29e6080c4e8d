/** The chat panel of `frontend/_chat.html`, for a lobby or a match. */

import { element, find, post } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { isolated } from "../play/words.js";
import { ChatLog } from "./chat-log.js";

/** @import { Frame } from "./socket.js" */

const MUTES_PAGE = "/accounts/muted/";
const DOUBLE_TAP_MS = 1000;

export class ChatPanel {
  /** @type {Map<string, string>} My lines that the server has not answered, by command id. */
  #sent = new Map();
  /** @type {Set<number>} A reconnection brings the history again. */
  #shown = new Set();
  /** @type {Map<string, string>} Quick phrases travel in English, and each page shows its own. */
  #phrases = new Map();
  #panel;
  #log;
  #input;
  #problem;
  #send;

  /**
   * Pass every frame of the socket to `receive`.
   * @param {ParentNode} root
   * @param {(message: {type: "chat", text: string}) => string} send Gives the command's id.
   * @param {HTMLElement} [peek] Where new lines show while the panel is out of sight.
   */
  constructor(root, send, peek) {
    this.#send = send;
    this.#panel = find(root, ".chat");
    this.#log = new ChatLog(this.#panel, peek);
    this.#input = find(root, ".chat-form input", HTMLInputElement);
    this.#problem = find(root, ".chat-problem");
    find(root, ".chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.say(this.#input.value);
      this.#input.value = "";
    });
    for (const phrase of this.#panel.querySelectorAll(".chat-phrases button")) {
      const english = phrase.getAttribute("value") ?? "";
      this.#phrases.set(english, phrase.textContent ?? "");
      let saidAt = Number.NEGATIVE_INFINITY;
      phrase.addEventListener("click", ({ timeStamp }) => {
        if (timeStamp - saidAt > DOUBLE_TAP_MS) this.say(english);
        saidAt = timeStamp;
      });
    }
  }

  /** @param {string} text */
  say(text) {
    this.#problem.textContent = "";
    this.#sent.set(this.#send({ type: "chat", text }), text);
    this.#log.scrollToEnd();
  }

  /**
   * Closes the box while talk is not allowed. What has been typed stays.
   * @param {string | null} reason Null opens it again.
   */
  setSilence(reason) {
    for (const control of this.#panel.querySelectorAll(".chat-form *, .chat-phrases button")) {
      control.toggleAttribute("disabled", reason !== null);
    }
    this.#input.placeholder = reason ?? gettext("Say something");
  }

  /** @param {"table" | "plan"} topic Which phrases are one tap away. */
  offerPhrases(topic) {
    for (const row of this.#panel.querySelectorAll(".chat-phrases")) {
      row.toggleAttribute("hidden", row.getAttribute("data-topic") !== topic);
    }
  }

  /** @param {Frame} frame */
  receive(frame) {
    const mine = this.#sent.get(frame.id);
    this.#sent.delete(frame.id);
    if (frame.type === "rejected" && mine !== undefined) {
      this.#problem.textContent = frame.message;
      this.#input.value ||= this.#phrases.get(mine) ?? mine;
    } else if (frame.type === "chat" && !this.#shown.has(frame.line)) {
      this.#shown.add(frame.line);
      this.#show(frame);
    }
  }

  /** @param {Frame} frame */
  #show({ id, name, player, text, spectator }) {
    const { me } = this.#panel.dataset;
    // The line takes its direction from the text, since `dir` passes over what is in `<bdi>`.
    const words = element("p", { dir: "auto" }, element("bdi", { class: "chat-name" }, name), " ");
    if (spectator) words.append(element("bdi", { class: "tag" }, gettext("watching")), " ");
    words.append(element("span", {}, this.#phrases.get(text) ?? text));
    const line = element("div", { class: "chat-line", "data-by": player }, words);
    if (me && player !== me) line.append(this.#moreButton(line, player, name));
    this.#log.append(line);
    // The history has no ids.
    if (id !== null && player !== me) this.#log.announce(words);
  }

  /** @type {(line: HTMLElement, player: string, name: string) => HTMLElement} */
  #moreButton(line, player, name) {
    const label = format(gettext("More about %(name)s"), { name });
    const attributes = { class: "chat-more", "aria-label": label, "aria-expanded": "false" };
    const button = element("button", attributes, "⋯");
    const template = find(this.#panel, "template", HTMLTemplateElement);
    const actions = find(document.importNode(template.content, true), ".chat-actions");
    find(actions, ".chat-mute").addEventListener("click", () => this.#mute(player, name));
    button.addEventListener("click", () => {
      if (actions.isConnected) actions.remove();
      else line.appendChild(actions).scrollIntoView({ block: "nearest" });
      button.setAttribute("aria-expanded", String(actions.isConnected));
    });
    return button;
  }

  /** @type {(player: string, name: string) => Promise<void>} */
  async #mute(player, name) {
    const response = await post(MUTES_PAGE, { mute: player }).catch(() => null);
    if (!response?.ok) {
      const cause = response?.status === 409 && (await response.text());
      this.#problem.textContent = cause || gettext("That did not work. Try again.");
      return;
    }
    for (const line of this.#panel.querySelectorAll(".chat-line")) {
      if (line.getAttribute("data-by") === player) line.remove();
    }
    const undo = element("a", { href: MUTES_PAGE, target: "_blank" }, gettext("Undo"));
    const note = format(gettext("You muted %(name)s."), { name: isolated(name) });
    this.#log.append(element("p", { class: "muted" }, note, " ", undo));
    this.#log.scrollToEnd();
    find(this.#panel, ".chat-lines").focus();
  }
}
