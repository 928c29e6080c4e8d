/** The result panel of a finished match. The server renders it, with its rank and buttons. */

const RETRY_MS = 1500;
const ATTEMPTS = 20;

/**
 * @param {HTMLElement} container
 * @param {string} matchId
 * @param {AbortSignal} [signal] Abort it when the container moves on to another match.
 */
export async function showResult(container, matchId, signal) {
  for (let attempt = 0; attempt < ATTEMPTS && !signal?.aborted; attempt++) {
    try {
      const response = await fetch(`/matches/${matchId}/result/`, { signal });
      if (response.ok) {
        container.innerHTML = await response.text();
        container.hidden = false;
        return;
      }
    } catch {
      // Offline for now, or aborted. The loop's condition tells which.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
