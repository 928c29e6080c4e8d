/** Asks before what cannot be undone, and lets the server tell a second tap from a later one. */

import { element, newKey } from "../dom.js";

let key = newKey();
// After Back, the same button is meant anew.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) key = newKey();
});

addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-confirm]");
  if (button && !confirm(button.getAttribute("data-confirm") ?? "")) event.preventDefault();
});

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post") return;
  form.querySelector("[name=idempotency_key]")?.remove();
  form.append(element("input", { type: "hidden", name: "idempotency_key", value: key }));
});

// This page may be the answer to its own form. Reload and Back then fetch it, and send nothing.
if (document.querySelector("main form[method=post]:not([action])")) {
  history.replaceState(history.state, "", location.href);
}
