/** The editor's one line of news. Good news goes away by itself. */

import { find, setText } from "../dom.js";

const GOOD_NEWS_MS = 5000;

const box = find(document, "#notice");
const text = find(box, "p");
let timer = 0;

find(box, "#dismiss").addEventListener("click", () => withdraw());

/**
 * @param {string} message
 * @param {"good" | "bad" | ""} [tone]
 */
export function notify(message, tone = "") {
  clearTimeout(timer);
  setText(text, message);
  box.className = `notice ${tone}`;
  box.hidden = false;
  if (tone === "good") timer = setTimeout(withdraw, GOOD_NEWS_MS);
}

/** @param {string} [message] Only if it is this one. */
export function withdraw(message) {
  if (message === undefined || text.textContent === message) box.hidden = true;
}
