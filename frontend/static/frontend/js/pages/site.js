/** What every page has: times in the reader's zone, notices, safe forms, and buttons that copy a text. */

import { dateFormat, gettext } from "../i18n.js";
import "./forms.js";
import "./language.js";
import { watchNotices } from "./notices.js";

document.documentElement.classList.add("scripted");

const board = document.getElementById("notices");
if (board) watchNotices(board);

const dates = dateFormat({ dateStyle: "medium" });
const times = dateFormat({ dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) {
  const style = time.dataset.local === "date" ? dates : times;
  if ("local" in time.dataset) time.textContent = style.format(new Date(time.dateTime));
}

// `<button data-copy="ID">` copies the field with that id.
document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  const field = document.getElementById(button.dataset.copy ?? "");
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.focus();
  field.select();
  button.textContent = (await copy(field.value)) ? gettext("Copied") : gettext("Selected: copy it");
});

/**
 * @param {string} text Already selected.
 * @returns {Promise<boolean>} Whether it really is on the clipboard.
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, but the old command often works there.
    return document.execCommand("copy");
  }
}
