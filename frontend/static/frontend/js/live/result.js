/** The result panel of a finished match. The server renders it, with its rank and buttons. */

import { goToNextMatch, myMatchIn } from "./next-match.js";
import { keepingEdits, withoutTokens } from "./regions.js";
import { settle } from "./settle.js";

const RETRY_MS = 1500;
const ATTEMPTS = 20;
// Nothing announces that somebody who left a page has not come back on another.
const POLL_MS = 4000;

/**
 * Keeps it fresh too, since the lobby may get a new host, or start again while a phone sleeps.
 * @param {HTMLElement} container
 * @param {Pick<import("./match-connection.js").MatchConnection<any, any>, "matchId" | "listen">} connection
 * @param {AbortSignal} [signal] Abort it when the container moves on to another match.
 */
export function showResult(container, connection, signal) {
  let shown = "";
  let loading = Promise.resolve();
  let isQueued = false;

  async function load() {
    isQueued = false;
    const html = await fetchPanel(connection.matchId, signal);
    if (!html || withoutTokens(html) === shown) return;
    // Whoever opens an old result during the next match has chosen to, and is not sent on.
    const wasWaiting = shown && !myMatchIn(container);
    if (!shown) settle(container);
    shown = withoutTokens(html);
    keepingEdits(document.body, () => {
      // The result has its own offer of a seat.
      for (const offer of document.querySelectorAll("[data-next-game]")) offer.remove();
      container.innerHTML = html;
    });
    container.hidden = false;
    const next = myMatchIn(container);
    if (next && wasWaiting) goToNextMatch(next);
  }

  const refresh = () => {
    if (!isQueued) loading = loading.then(load);
    isQueued = true;
  };
  refresh();
  const poll = setInterval(() => {
    if (!document.hidden && container.querySelector("[data-polls]")) refresh();
  }, POLL_MS);
  signal?.addEventListener("abort", () => clearInterval(poll));
  connection.listen(({ type }) => (type === "changed" || type === "snapshot") && refresh());
}

/** @type {(matchId: string, signal?: AbortSignal) => Promise<string | undefined>} */
async function fetchPanel(matchId, signal) {
  for (let attempt = 0; attempt < ATTEMPTS && !signal?.aborted; attempt++) {
    try {
      const response = await fetch(`/matches/${matchId}/result/`, { signal });
      if (response.ok) return await response.text();
    } catch {
      // Offline for now, or aborted. The loop's condition tells which.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
