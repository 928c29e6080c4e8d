/** When to try a lost connection again. */

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 3000;
const PROBE_PATIENCE_MS = 5000;

/**
 * Random, so that a restarted server is not met by everybody at once.
 * @param {number} failures In a row, before this wait.
 * @param {number} [chance] From 0 to 1.
 */
export function backOffMs(failures, chance = Math.random()) {
  return Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.2 + 0.8 * chance);
}

/**
 * Whether a socket is worth trying. Firefox holds back each new socket longer after one has
 * failed, up to a minute, while a failed request costs nothing.
 * If the site was upgraded meanwhile, this script is out of date, and the page is loaded again.
 * @returns {Promise<boolean>}
 */
export async function serverAnswers() {
  const giveUp = new AbortController();
  const deadline = setTimeout(() => giveUp.abort(), PROBE_PATIENCE_MS);
  try {
    const answer = await fetch("/healthz", { cache: "no-store", signal: giveUp.signal });
    const version = answer.headers?.get("X-Static-Version");
    if (version && !import.meta.url.includes(`/${version}/`)) location.reload();
    return answer.ok;
  } catch {
    return false;
  } finally {
    clearTimeout(deadline);
  }
}
