/** The legend and the help, cut down to what this match's rules use. */

import { part } from "../../dom.js";
import { bindDialog } from "../../play/tools.js";

/** @import { Rules } from "../model/types.js" */

/**
 * An element with `data-needs` stays if the rules have each feature or twist that it lists, as in `gate`,
 * and each value, as in `slides=true`.
 * @param {HTMLElement} root
 * @param {Rules} rules
 * @returns {() => void} Opens or closes the legend.
 */
export function setUpLegend(root, rules) {
  const facts = [
    ...rules.features,
    ...rules.twists,
    ...Object.entries(rules).map((entry) => entry.join("=")),
  ];
  for (const element of root.querySelectorAll("[data-needs]")) {
    const needs = element.getAttribute("data-needs")?.split(" ") ?? [];
    if (!needs.every((need) => facts.includes(need))) element.remove();
  }
  return bindDialog(part("legend-button"), part("legend"));
}
