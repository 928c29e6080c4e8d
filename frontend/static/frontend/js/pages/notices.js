/** Shows notices that come while the page is open. A socket says when, or else it looks itself. */

import { findAll, post } from "../dom.js";

const LOOK_EVERY_MS = 60_000;
// A page may leave just as its notice comes. The next page then shows it.
const READ_AFTER_MS = 4000;

/** @param {HTMLElement} board */
export function watchNotices(board) {
  const url = board.dataset.url ?? "";
  let hasReader = "hasReader" in board.dataset;
  let isOwed = false; // a look that waits for the end of a game
  const noticesIn = (/** @type {ParentNode} */ root) => findAll(root, "[data-notice]");
  const shown = new Set(noticesIn(board).map((notice) => notice.dataset.notice));
  const markSeen = (/** @type {HTMLElement} */ notice) =>
    post(url, { seen: notice.dataset.notice ?? "" }, { keepalive: true }).catch(() => {});

  async function look() {
    isOwed = Boolean(board.hidden);
    if (document.hidden || board.hidden || !hasReader) return;
    const answer = await fetch(url, { headers: { "X-Live": "1" }, redirect: "manual" })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    for (const notice of noticesIn(new DOMParser().parseFromString(answer, "text/html"))) {
      if (shown.has(notice.dataset.notice)) continue;
      shown.add(notice.dataset.notice);
      board.append(notice);
      setTimeout(() => markSeen(notice), READ_AFTER_MS);
    }
  }

  board.addEventListener("click", ({ target }) => {
    const notice = target instanceof Element && target.closest(".button")?.closest(".notice");
    if (!(notice instanceof HTMLElement)) return;
    markSeen(notice);
    if (target instanceof HTMLButtonElement) notice.remove();
  });
  document.addEventListener("mazesite:notice", () => {
    hasReader = true; // the visitor may have become a guest on this page
    look();
  });
  document.addEventListener("mazesite:playing", (event) => {
    board.hidden = event instanceof CustomEvent && event.detail;
    if (isOwed) look();
  });
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_EVERY_MS);
}
