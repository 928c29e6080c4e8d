/** The words that both games use. */

import { decimal, format, gettext } from "../i18n.js";

/** @type {Record<import("./grid.js").Direction, string>} */
export const DIRECTION_NAMES = {
  north: gettext("north"),
  east: gettext("east"),
  south: gettext("south"),
  west: gettext("west"),
};

/**
 * Cut off, not rounded, as on the leaderboards.
 * @param {number} ms
 * @param {number} [decimals]
 */
export function formatSeconds(ms, decimals = 2) {
  const cut = Math.floor(ms / 10 ** (3 - decimals)) / 10 ** decimals;
  const text = format(gettext("%(seconds)s s"), { seconds: decimal(cut, decimals) });
  return text.replace(" ", "\u00a0"); // no line breaks between the number and its unit
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @param {string} name As `<bdi>` does, keeps it from reordering the sentence around it. */
export function isolated(name) {
  const isMixed = RIGHT_TO_LEFT.test(name) || globalThis.document?.dir === "rtl";
  return isMixed ? `\u2068${name}\u2069` : name;
}
