/** The chat panel of `frontend/_chat.html`, for a lobby or a match. */

import { element, find, post } from "../dom.js";
import { format, gettext } from "../i18n.js";

const MAX_LINES = 200;
const MUTES_PAGE = "/accounts/muted/";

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
  #me;

  /**
   * Pass every frame of the socket to `receive`.
   * @param {ParentNode} root
   * @param {(message: {type: "chat", text: string}) => string} send Gives the command's id.
   */
  constructor(root, send) {
    this.#send = send;
    this.#me = find(root, ".chat").dataset.me;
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
      this.#append(this.#lineOf(frame.name, frame.text, frame.spectator));
    }
  }

  /** @type {(name: string, text: string, spectator: boolean) => HTMLElement} */
  #lineOf(name, text, spectator) {
    const line = element(
      "p",
      { "data-by": name },
      element("bdi", { class: "chat-name" }, name),
      " ",
    );
    if (spectator) line.append(element("span", { class: "tag" }, gettext("watching")), " ");
    line.append(element("bdi", {}, text));
    if (this.#me && name !== this.#me) {
      const label = format(gettext("Mute %(name)s"), { name });
      const mute = element("button", { class: "chat-mute", "aria-label": label }, gettext("mute"));
      mute.addEventListener("click", () => this.#mute(name));
      line.append(mute);
    }
    return line;
  }

  /** @param {HTMLElement} line */
  #append(line) {
    this.#lines.append(line);
    if (this.#lines.childElementCount > MAX_LINES) this.#lines.firstElementChild?.remove();
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }

  /** @param {string} name */
  async #mute(name) {
    const response = await post(MUTES_PAGE, { mute: name }).catch(() => null);
    if (!response?.ok) {
      this.#problem.textContent = gettext("That did not work. Try again.");
      return;
    }
    for (const line of this.#lines.querySelectorAll("p")) {
      if (line.dataset.by === name) line.remove();
    }
    const undo = element("a", { href: MUTES_PAGE, target: "_blank" }, gettext("Undo"));
    const note = format(gettext("You muted %(name)s."), { name });
    this.#append(element("p", { class: "muted" }, note, " ", undo));
    this.#lines.focus();
  }
}
