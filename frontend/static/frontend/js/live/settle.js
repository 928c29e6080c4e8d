/** Keeps a finger that is still making moves from pressing whatever has just come up under it. */

const CALM_MS = 700;
const LONGEST_MS = 1500;

/**
 * Pointers pass through the element until none has been pressed for a moment. Keys work at once.
 * @param {HTMLElement} element
 */
export function settle(element) {
  let timer = 0;
  const latest = performance.now() + LONGEST_MS;
  const wait = () => {
    if (performance.now() > latest) return; // by now, whoever keeps tapping means it
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      element.style.pointerEvents = "";
      removeEventListener("pointerdown", wait, true);
    }, CALM_MS);
  };
  element.style.pointerEvents = "none";
  addEventListener("pointerdown", wait, true);
  wait();
}
