/** Whether this phone is a controller, for a lobby that plays on a shared screen. */

import { Preference } from "./preference.js";

/** @param {string} lobbyId The choice holds for all of one lobby's matches, and for no others. */
export const controllerAt = (lobbyId) => new Preference(`controller.${lobbyId}`);

// None is a hero's.
const SEAT_COLOURS = [
  "#00E5FF",
  "#FF8AD8",
  "#6B9BFF",
  "#FF5C5C",
  "#FFFFFF",
  "#C9A77C",
  "#8FD6B4",
  "#A8A8B8",
];

/** @param {number} seat A Magic Maze player's mark, on the screen and on their controller. */
export const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

/** @param {number | number[]} pattern Milliseconds of buzz and of rest, in turn. */
export function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}
