/** The form of brushes and their settings. */

import { find } from "../dom.js";

export const palette = find(document, "#palette", HTMLFormElement);

/** @param {string} name */
export function chosen(name) {
  return String(new FormData(palette).get(name) ?? "");
}

/** Each brush's label, radio button and icon. */
export const brushes = [...palette.querySelectorAll("label[data-hint]")].map((label) => ({
  label: /** @type {HTMLElement} */ (label),
  input: find(label, "input", HTMLInputElement),
  icon: find(label, "canvas", HTMLCanvasElement),
}));

export function showHint() {
  const brush = brushes.find(({ input }) => input.checked);
  find(document, "#hint").textContent = brush?.label.dataset.hint ?? "";
}

/**
 * A number field's value, brought within its own limits.
 * @param {HTMLInputElement} field
 */
export function wholeNumber({ valueAsNumber, min, max }) {
  return Math.max(Number(min), Math.min(Math.round(valueAsNumber) || 0, Number(max)));
}

palette.addEventListener("change", showHint);
showHint();
