/** The chat panel of `frontend/_chat.html`, for a lobby or a match. */

import { element, find } from "../dom.js";
import { gettext } from "../i18n.js";

const MAX_LINES = 200;

export class ChatPanel {
  /** @type {Map<string, string>} My lines that the server has not answered, by command id. */
  #sent = new Map();
  /** @type {Set<number>} A reconnection brings the history again. */
  #shown = new Set();
  #lines;
  #input;
  #button;
  #problem;
  #send;

  /**
   * Pass every frame of the socket to `receive`.
   * @param {ParentNode} root
   * @param {(message: {type: "chat", text: string}) => string} send Gives the command's id.
   */
  constructor(root, send) {
    this.#send = send;
    this.#lines = find(root, ".chat-lines");
    this.#input = find(root, ".chat-form input", HTMLInputElement);
    this.#button = find(root, ".chat-form button", HTMLButtonElement);
    this.#problem = find(root, ".chat-problem");
    find(root, ".chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.say(this.#input.value);
      this.#input.value = "";
    });
  }

  /** @param {string} text */
  say(text) {
    this.#problem.textContent = "";
    this.#sent.set(this.#send({ type: "chat", text }), text);
  }

  /**
   * Closes the box while talk is not allowed. What has been typed stays.
   * @param {string | null} reason Null opens it again.
   */
  setSilence(reason) {
    // Focus left in the box would swallow the game's keys.
    if (reason !== null) this.#input.blur();
    this.#input.disabled = this.#button.disabled = reason !== null;
    this.#input.placeholder = reason ?? gettext("Say something");
  }

  /** @param {import("./socket.js").Frame} frame */
  receive(frame) {
    const mine = this.#sent.get(frame.id);
    this.#sent.delete(frame.id);
    if (frame.type === "rejected" && mine !== undefined) {
      this.#problem.textContent = frame.message;
      this.#input.value ||= mine;
    } else if (frame.type === "chat" && !this.#shown.has(frame.line)) {
      this.#shown.add(frame.line);
      const name = element("bdi", { class: "chat-name" }, frame.name);
      const line = element("p", {}, name, " ", element("bdi", {}, frame.text));
      if (frame.spectator) name.after(" ", element("span", { class: "tag" }, gettext("watching")));
      this.#lines.append(line);
      if (this.#lines.childElementCount > MAX_LINES) this.#lines.firstElementChild?.remove();
      this.#lines.scrollTop = this.#lines.scrollHeight;
    }
  }
}
