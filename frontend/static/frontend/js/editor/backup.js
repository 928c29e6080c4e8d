/** Unsaved drawings, kept in the browser. Each open page writes only to a key of its own. */

import { newKey } from "../dom.js";

/** @typedef {{json: string, revision: number}} Kept */

/** @type {<T>(task: () => T) => T | undefined} */
function ifAllowed(task) {
  try {
    return task();
  } catch {
    // Storage may be blocked or full. The page still warns before it is left.
  }
}

export class Backup {
  #prefix;
  #key;

  /** @param {string} design Names one design, and never a later one. */
  constructor(design) {
    this.#prefix = `mazesite.${design}/`;
    this.#key = this.#prefix + newKey();
  }

  /** @param {Kept | null} kept */
  keep(kept) {
    ifAllowed(() => {
      if (!kept) return localStorage.removeItem(this.#key);
      localStorage.setItem(this.#key, JSON.stringify({ ...kept, at: Date.now() }));
      sessionStorage.setItem(this.#prefix, this.#key);
    });
  }

  get isKept() {
    return !!ifAllowed(() => localStorage.getItem(this.#key));
  }

  /**
   * Takes over what this tab kept before a reload, or else the newest of other tabs'.
   * @returns {Kept | undefined}
   */
  takeOver() {
    return ifAllowed(() => {
      const found = Object.keys(localStorage)
        .filter((key) => key.startsWith(this.#prefix))
        .map((key) => ({ key, ...JSON.parse(localStorage.getItem(key) ?? "{}") }))
        .sort((a, b) => b.at - a.at);
      const kept =
        found.find(({ key }) => key === sessionStorage.getItem(this.#prefix)) ?? found[0];
      if (kept) localStorage.removeItem(kept.key);
      return kept;
    });
  }
}
