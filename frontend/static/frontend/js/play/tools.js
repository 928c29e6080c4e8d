/** The tools of `play/_tools.html`: connection quality, mute, and the help of `play/_help.html`. */

import { bindKeys } from "./keys.js";
import { muted } from "./sound.js";

const GOOD_RTT_MS = 150;
const FAIR_RTT_MS = 400;

/**
 * The element that the page's template marks with `data-part="name"`.
 * @param {string} name
 * @param {ParentNode} [within]
 */
export function part(name, within = document) {
  const element = within.querySelector(`[data-part="${name}"]`);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no part "${name}".`);
  return element;
}

/**
 * Opens a dialog from a button. It closes by its own form, by Escape and by a click outside it.
 * @param {HTMLElement} button
 * @param {HTMLElement} dialog
 * @returns {() => void} Opens or closes it.
 */
export function bindDialog(button, dialog) {
  if (!(dialog instanceof HTMLDialogElement)) throw new Error("That is not a dialog.");
  const toggle = () => (dialog.open ? dialog.close() : dialog.showModal());
  button.addEventListener("click", toggle);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  return toggle;
}

/** Makes the mute and help buttons work, with their keys `M` and `?`. */
export function setUpTools() {
  muted.bind(part("mute"));
  const toggleHelp = bindDialog(part("help-button"), part("help"));
  bindKeys({ "?": toggleHelp, m: () => muted.toggle() });
  return { toggleHelp };
}

/**
 * Takes what a `MatchConnection` passes to its `status` handler.
 * @param {{state: string, rtt?: number | null}} status
 */
export function showConnection({ state, rtt }) {
  const live = state === "open";
  const ms = Math.round(rtt ?? 0);
  const quality = ms < GOOD_RTT_MS ? "good" : ms < FAIR_RTT_MS ? "fair" : "poor";
  part("connection").dataset.quality = live ? quality : "none";
  part("round-trip").textContent = live && typeof rtt === "number" ? `${ms} ms` : "";
  part("reconnecting").hidden = state !== "reconnecting" && state !== "stalled";
}
