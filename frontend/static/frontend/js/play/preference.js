/** An on-or-off choice that this browser remembers. */

export class Preference extends EventTarget {
  #key;
  on = false;

  /**
   * @param {string} name
   * @param {boolean} [atFirst] Until a choice is made.
   */
  constructor(name, atFirst = false) {
    super();
    this.#key = `mazesite.${name}`;
    this.on = atFirst;
    try {
      const stored = localStorage.getItem(this.#key);
      if (stored) this.on = stored === "1";
    } catch {
      // Storage may be blocked. The choice then lasts as long as the page.
    }
  }

  /** Dispatches `change`. */
  toggle() {
    this.on = !this.on;
    try {
      localStorage.setItem(this.#key, this.on ? "1" : "0");
    } catch {
      // As above.
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Makes a button show and toggle the choice.
   * @param {Element} button
   */
  bind(button) {
    const show = () => button.setAttribute("aria-pressed", String(this.on));
    button.addEventListener("click", () => this.toggle());
    this.addEventListener("change", show);
    show();
  }
}
