/** A race's page as a controller: four large arrows, in the colour of my smiley on the shared screen. */

import { part } from "../dom.js";
import { controllerAt } from "../play/controller.js";
import { hush } from "../play/sound.js";
import { isOver } from "../play/status.js";
import { rivalColour } from "./draw.js";

/**
 * @param {HTMLElement} root With the lobby's id in `data-lobby`.
 * @param {() => void} changed
 * @returns {(run: import("./run.js").Run) => void}
 */
export function setUpController(root, changed) {
  const wanted = controllerAt(root.dataset.lobby ?? "");
  part("controller").addEventListener("click", () => wanted.toggle());
  wanted.addEventListener("change", changed);
  return ({ state, seat }) => {
    root.toggleAttribute("data-controller", wanted.on && !isOver(state));
    root.style.setProperty("--mark", rivalColour(seat ?? 0));
    part("controller").hidden = isOver(state);
    hush(wanted.on);
  };
}
