/** The tools of `play/_tools.html`: connection quality, mute, and the help of `play/_help.html`. */

import { part, setText } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { bindKeys } from "./keys.js";
import { muted } from "./sound.js";

// The meter shows from the first of these, and stays until the second, so that it never flickers.
const SLOW_RTT_MS = 200;
const RECOVERED_RTT_MS = 150;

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
 * @param {import("../live/socket.js").Status} status
 */
export function showConnection({ state, rtt, crowded }) {
  const ms = state === "open" ? Math.round(rtt ?? 0) : 0;
  const meter = part("connection");
  meter.hidden = ms < (meter.hidden ? SLOW_RTT_MS : RECOVERED_RTT_MS);
  part("round-trip").textContent = format(gettext("%(ms)s ms"), { ms });
  part("reconnecting").hidden = state !== "reconnecting" && state !== "stalled";
  const trouble = crowded ? gettext("Too many tabs are open") : gettext("Reconnecting…");
  setText(part("reconnecting"), state === "stalled" ? gettext("Waiting for the server…") : trouble);
}
