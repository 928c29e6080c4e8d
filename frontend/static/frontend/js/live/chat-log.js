/** Keeps a reader's place in the chat, and brings new lines to them when they look elsewhere. */

import { element, find } from "../dom.js";

const MAX_LINES = 200;
const PEEK_LINES = 3;
const PEEK_MS = 7000;
const NEAR_END_PX = 12;
const SHARE_IN_SIGHT = 0.8;

export class ChatLog {
  #panel;
  #lines;
  #mark;
  #peek;
  #isAtEnd = true;
  #isInSight = true;
  #height = 0;

  /**
   * While a line is unread the panel has `data-unread`. A press on the peek sends it a bubbling
   * `chatwanted` event, for a page that keeps it folded away.
   * @param {HTMLElement} panel
   * @param {HTMLElement} [peek] By default it floats at the top of the window.
   */
  constructor(panel, peek) {
    this.#panel = panel;
    this.#lines = find(panel, ".chat-lines");
    this.#mark = find(panel, ".chat-new");
    this.#peek = peek ?? document.body.appendChild(element("div", { class: "chat-peek floating" }));
    // It repeats the log, which a screen reader has already told.
    if (!peek) this.#peek.setAttribute("aria-hidden", "true");

    this.#mark.addEventListener("click", () => this.scrollToEnd());
    this.#peek.addEventListener("click", () => {
      panel.dispatchEvent(new Event("chatwanted", { bubbles: true }));
      panel.scrollIntoView({ block: "nearest" });
      this.scrollToEnd();
    });
    this.#lines.addEventListener("scroll", () => this.#notePlace());
    new ResizeObserver(() => this.#keepPlace()).observe(this.#lines);
    const watch = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.#isInSight = entries[entries.length - 1].intersectionRatio >= SHARE_IN_SIGHT;
      this.#showUnread();
    };
    new IntersectionObserver(watch, { threshold: [0, SHARE_IN_SIGHT] }).observe(this.#lines);
  }

  /** @param {HTMLElement} line */
  append(line) {
    this.#notePlace();
    this.#lines.append(line);
    if (this.#lines.childElementCount > MAX_LINES) this.#dropOldest();
    this.#keepPlace();
  }

  /** @param {HTMLElement} words Somebody has just said them. */
  announce(words) {
    // Also while the log is in sight, in case it is folded away before the line is read.
    const copy = this.#peek.appendChild(element("div", {}, words.cloneNode(true)));
    setTimeout(() => copy.remove(), PEEK_MS);
    if (this.#peek.childElementCount > PEEK_LINES) this.#peek.firstElementChild?.remove();
    this.#panel.toggleAttribute("data-unread", true);
    this.#showUnread();
  }

  scrollToEnd() {
    this.#isAtEnd = true;
    this.#keepPlace();
  }

  /** A change of size scrolls the log too, and that is not the reader's doing. */
  #notePlace() {
    const { scrollTop, scrollHeight, clientHeight } = this.#lines;
    if (!clientHeight || clientHeight !== this.#height) return;
    this.#isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    this.#showUnread();
  }

  #keepPlace() {
    this.#height = this.#lines.clientHeight;
    if (this.#isAtEnd) this.#lines.scrollTop = this.#lines.scrollHeight;
    this.#showUnread();
  }

  #dropOldest() {
    const { scrollTop, scrollHeight } = this.#lines;
    this.#lines.firstElementChild?.remove();
    this.#lines.scrollTop = scrollTop - (scrollHeight - this.#lines.scrollHeight);
  }

  #showUnread() {
    if (this.#isInSight && this.#isAtEnd) this.#panel.removeAttribute("data-unread");
    this.#mark.hidden = this.#isAtEnd || !this.#panel.hasAttribute("data-unread");
    this.#peek.hidden = this.#isInSight;
  }
}
