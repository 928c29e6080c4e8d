/** Small helpers for the panels. Their updates leave the page alone when nothing has changed. */

import { part } from "../../dom.js";

/**
 * Binds a button, and gives it.
 * @param {string} name
 * @param {() => void} press
 */
export function onPress(name, press) {
  part(name).addEventListener("click", ({ detail }) => {
    // After a pointer, Space must confirm the aim and not press this button again.
    if (detail) part("board").focus({ preventScroll: true });
    press();
  });
  return part(name);
}

/**
 * Shows the one of an element's `data-when` alternatives that holds now.
 * @param {ParentNode} parent
 * @param {string} when
 */
export function showOnly(parent, when) {
  for (const each of parent.querySelectorAll("[data-when]")) {
    each.toggleAttribute("hidden", each.getAttribute("data-when") !== when);
  }
}

/**
 * Gives a function that runs `update` only when its argument differs from the last one.
 * @template T
 * @param {(value: T) => void} update
 * @returns {(value: T) => void}
 */
export function onChange(update) {
  /** @type {string | undefined} */
  let last;
  return (value) => {
    const text = JSON.stringify(value);
    if (text === last) return;
    last = text;
    update(value);
  };
}
