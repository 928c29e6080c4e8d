/**
 * Buttons that pass something on. Every page has them, also those that are inserted later.
 *
 * `<button data-share="LINK" data-share-text="TEXT">` opens the device's share sheet, or else
 * copies both. Either may be left out. `<button data-copy="ID">` copies the field with that id:
 * beside `data-share`, only where there is no sheet.
 */

import { element, find } from "./dom.js";
import { gettext } from "./i18n.js";

const SAYS_SO_MS = 2500;

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-share], button[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  if ("share" in button.dataset) share(button);
  else copy(button, fieldOf(button));
});

/** @param {HTMLElement} button */
function fieldOf(button) {
  return find(document, `#${button.dataset.copy}`, HTMLInputElement);
}

/** @param {HTMLElement} button */
async function share(button) {
  const { share: link, shareText: text } = button.dataset;
  const url = link ? new URL(link, location.href).href : undefined;
  try {
    return await navigator.share({ text, url });
  } catch (error) {
    // The sheet was closed, or is still open after a second tap. Otherwise there is none.
    if (error instanceof Error && ["AbortError", "InvalidStateError"].includes(error.name)) return;
  }
  if (button.dataset.copy) return copy(button, fieldOf(button));
  const message = [text, url].filter(Boolean).join("\n");
  const attributes = { class: "to-copy", readonly: "", "aria-label": gettext("Text to copy") };
  const field = element("textarea", { ...attributes, dir: "auto" }, message);
  button.parentElement?.querySelector(".to-copy")?.remove();
  button.after(field);
  if (await copy(button, field)) field.remove();
}

/**
 * Where the browser cannot copy, the field is left selected.
 * @param {HTMLElement} button
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
async function copy(button, field) {
  field.focus({ preventScroll: true });
  field.select();
  // Plain HTTP has no clipboard API, but the old command often works there.
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ));
  if (isCopied) button.focus({ preventScroll: true }); // game keys are off while in a field
  say(button, isCopied ? gettext("Copied") : gettext("Selected: copy it"));
  return isCopied;
}

/** @type {WeakSet<HTMLElement>} */
const speaking = new WeakSet();

/**
 * @param {HTMLElement} button
 * @param {string} news Stands in for its label for a moment.
 */
function say(button, news) {
  if (speaking.has(button)) return;
  const label = [...button.childNodes];
  speaking.add(button);
  button.setAttribute("aria-live", "polite");
  button.textContent = news;
  setTimeout(() => {
    button.replaceChildren(...label);
    speaking.delete(button);
  }, SAYS_SO_MS);
}
