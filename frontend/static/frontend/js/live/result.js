/** The result panel of a finished match. The server renders it, with its rank and buttons. */

import { csrfToken } from "../dom.js";
import { goToNextMatch, myMatchIn } from "./next-match.js";
import { keepingEdits, withoutTokens } from "./regions.js";
import { settle } from "./settle.js";

const RETRY_MS = 1500;
const ATTEMPTS = 20;
// Nothing announces that somebody who left a page has not come back on another.
const POLL_MS = 4000;

/** @typedef {Pick<import("./match-connection.js").MatchConnection<any, any>, "matchId" | "listen">} Connection */

/**
 * A solo run's, which each socket that `wantsResult` is sent after the end.
 * @param {HTMLElement} container
 * @param {Connection} connection
 */
export function showSentResult(container, connection) {
  let shown = "";
  connection.listen(({ type, html }) => {
    if (type !== "result" || html === shown) return;
    if (!shown) settle(container);
    shown = html;
    fill(container, html);
    for (const field of container.querySelectorAll("[name=csrfmiddlewaretoken]")) {
      field.setAttribute("value", csrfToken());
    }
  });
}

/**
 * A table's. It is kept fresh, since the lobby may get a new host, or start while a phone sleeps.
 * @param {HTMLElement} container
 * @param {Connection} connection
 */
export function showResult(container, connection) {
  let shown = "";
  let loading = Promise.resolve();
  let isQueued = false;

  async function load() {
    isQueued = false;
    const html = await fetchPanel(connection.matchId);
    if (!html || withoutTokens(html) === shown) return;
    // Whoever opens an old result during the next match has chosen to, and is not sent on.
    const wasWaiting = shown && !myMatchIn(container);
    if (!shown) settle(container);
    shown = withoutTokens(html);
    fill(container, html);
    const next = myMatchIn(container);
    if (next && wasWaiting) goToNextMatch(next);
  }

  const refresh = () => {
    if (!isQueued) loading = loading.then(load);
    isQueued = true;
  };
  refresh();
  setInterval(() => {
    if (!document.hidden && container.querySelector("[data-polls]")) refresh();
  }, POLL_MS);
  connection.listen(({ type }) => (type === "changed" || type === "snapshot") && refresh());
}

/** @type {(container: HTMLElement, html: string) => void} */
function fill(container, html) {
  keepingEdits(document.body, () => {
    // The result has its own offer of a seat.
    for (const offer of document.querySelectorAll("[data-next-game]")) offer.remove();
    container.innerHTML = html;
  });
  container.hidden = false;
}

/** @type {(matchId: string) => Promise<string | undefined>} */
async function fetchPanel(matchId) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      const response = await fetch(`/matches/${matchId}/result/`);
      if (response.ok) return await response.text();
    } catch {
      // Offline for now.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
