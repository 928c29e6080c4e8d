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
  #url;

  /**
   * @param {number} pauseMs The least time between two fetches.
   * @param {() => void} [changed]
   * @param {{url?: string, pollMs?: number}} [options] `url`: a page with the same regions.
   */
  constructor(pauseMs, changed, { url = location.pathname, pollMs = POLL_MS } = {}) {
    this.#url = url;
    this.#pauseMs = pauseMs;
    this.#changed = changed;
    for (const region of document.querySelectorAll("[data-live]")) {
      this.#sent.set(region.id, withoutTokens(region.innerHTML));
    }
    setInterval(() => document.hidden || this.refresh(), pollMs);
  }

  async refresh() {
    this.#again = true;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#again) {
      this.#again = false;
      try {
        const response = await fetch(this.#url, { headers: { "X-Live": "1" } });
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
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const fresh of page.querySelectorAll("[data-live]")) {
      // An unchanged region is left alone, with whatever is being typed or chosen in it.
      const content = withoutTokens(fresh.innerHTML);
      if (this.#sent.get(fresh.id) === content) continue;
      this.#sent.set(fresh.id, content);
      const region = document.getElementById(fresh.id);
      if (region) keepingEdits(region, () => region.replaceChildren(...fresh.childNodes));
    }
    this.#changed?.();
  }
}

/**
 * Replaces a part of the page, but not what is being typed, chosen or opened in it.
 * @param {Element} root
 * @param {() => void} replace
 */
export function keepingEdits(root, replace) {
  const focused = document.activeElement;
  const edited = [...root.querySelectorAll("input[id], select[id]")].filter(isEdited);
  const opened = [...root.querySelectorAll("details[id][open]")];
  replace();
  for (const field of edited) {
    if (!field.isConnected) document.getElementById(field.id)?.replaceWith(field);
  }
  for (const { id } of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused?.id) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/** @param {Element} field In a form that saves as it goes, the server has the last word. */
function isEdited(field) {
  if (field.closest("[data-saves-itself]")) return false;
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0]?.defaultSelected;
  return (
    field instanceof HTMLInputElement &&
    (field.value !== field.defaultValue || field.checked !== field.defaultChecked)
  );
}

/**
 * Django masks the CSRF token differently in each response.
 * @param {string} html
 */
export function withoutTokens(html) {
  return html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
}
