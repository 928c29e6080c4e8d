/** Posting in the background keeps the socket, the scroll position and half-typed chat. */

import { post } from "../dom.js";
import { gettext } from "../i18n.js";
import { settle } from "./settle.js";

/**
 * Posts the forms that are marked `data-in-place`.
 * @param {HTMLElement} page
 * @param {HTMLElement} pageProblem Shows a refusal, unless its form has a `data-problem`.
 * @param {(form: HTMLFormElement, isDone: boolean) => void} answered
 */
export function postInPlace(page, pageProblem, answered) {
  // A setting takes effect as it is chosen. Without scripts there is a button.
  page.addEventListener("change", ({ target }) => {
    const form = target instanceof Element && target.closest("[data-saves-itself]");
    if (form) save(form);
  });

  page.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && "inPlace" in form.dataset)) return;
    event.preventDefault();
    const body = new FormData(form);
    const button = event.submitter;
    if (button instanceof HTMLButtonElement) body.append(button.name, button.value);
    // Or a second tap would hit the row that has moved up.
    if (button?.hasAttribute("data-moves-rows")) settle(page);
    const problem = form.querySelector("[data-problem]") ?? pageProblem;
    try {
      const answer = await post(form.action, body, { headers: { "X-Live": "1" } });
      const isExplained = answer.status === 409 || answer.status === 429;
      problem.textContent = isExplained ? await answer.text() : "";
      if (!answer.ok && !isExplained) location.reload();
    } catch {
      problem.textContent = gettext("No connection. Try again.");
    }
    if (problem.textContent && "savesItself" in form.dataset) form.reset();
    answered(form, !problem.textContent);
  });

  // On a slow line, a choice can be made before this script has come.
  for (const form of page.querySelectorAll("form")) {
    if ("savesItself" in form.dataset && isChanged(form)) save(form);
  }
}

/** @param {Element} form */
function save(form) {
  form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

/** @param {HTMLFormElement} form */
function isChanged(form) {
  const asServed = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  asServed.reset();
  return JSON.stringify([...new FormData(form)]) !== JSON.stringify([...new FormData(asServed)]);
}
