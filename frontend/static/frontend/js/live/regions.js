/** Keeps the `data-live` parts of a page fresh by fetching the page again. */

// Presence can expire, and a hint can be lost, with no word from the socket.
const POLL_MS = 10_000;

export class LiveRegions {
  /** @type {Map<string, string>} Each region as the server last sent it. */
  #sent = new Map();
  #busy = false;
  #again = false;
  #pauseMs;
  #changed;

  /**
   * @param {number} pauseMs The least time between two fetches.
   * @param {() => void} [changed]
   */
  constructor(pauseMs, changed) {
    this.#pauseMs = pauseMs;
    this.#changed = changed;
    for (const region of document.querySelectorAll("[data-live]")) {
      this.#sent.set(region.id, withoutTokens(region.innerHTML));
    }
    setInterval(() => document.hidden || this.refresh(), POLL_MS);
  }

  async refresh() {
    this.#again = true;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#again) {
      this.#again = false;
      try {
        const response = await fetch(location.pathname, { headers: { "X-Live": "1" } });
        if (response.status === 404) location.reload();
        if (response.ok) this.#swap(await response.text());
      } catch {
        // Offline. The socket asks again when it is back.
      }
      await new Promise((resolve) => setTimeout(resolve, this.#pauseMs));
    }
    this.#busy = false;
  }

  /** @param {string} html */
  #swap(html) {
    const focused = document.activeElement?.id;
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const fresh of page.querySelectorAll("[data-live]")) {
      // An unchanged region is left alone, with whatever is being typed or chosen in it.
      const content = withoutTokens(fresh.innerHTML);
      if (this.#sent.get(fresh.id) === content) continue;
      this.#sent.set(fresh.id, content);
      document.getElementById(fresh.id)?.replaceChildren(...fresh.childNodes);
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    this.#changed?.();
  }
}

/**
 * Django masks the CSRF token differently in each response.
 * @param {string} html
 */
export function withoutTokens(html) {
  return html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
}
