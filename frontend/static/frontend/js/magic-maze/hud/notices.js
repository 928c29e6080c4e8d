/** Words over the board that come and go: a refusal at its place, and a banner for big news. */

import { part } from "../../dom.js";
import { clamp } from "../../play/grid.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Point } from "../model/types.js" */

const REFUSAL_MS = 2200;
const BANNER_MS = 2600;
const EDGE_GAP = 6;

/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();

/** @type {(element: HTMLElement, text: string, ms: number) => void} */
export function showBriefly(element, text, ms) {
  element.textContent = text;
  element.hidden = false;
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.toggleAttribute("hidden", true), ms),
  );
}

/**
 * @param {string} text
 * @param {"alarm" | "signal" | "news"} tone
 * @param {number} [ms]
 */
export function showBanner(text, tone, ms = BANNER_MS) {
  part("banner").dataset.tone = tone;
  showBriefly(part("banner"), text, ms);
}

/**
 * @param {BoardView} view
 * @param {string} message
 * @param {Point} [at] The square that it is about. Without one, it shows at the board's foot.
 */
export function showRefusal(view, message, at) {
  const bubble = part("refusal");
  showBriefly(bubble, message, REFUSAL_MS);
  const { clientWidth: width, clientHeight: height } = view.canvas;
  const { locate, size } = view.lens(Number.POSITIVE_INFINITY);
  const [x, y] = at ? locate(at) : [width / 2, height];
  const above = y - size / 2 - 10 - bubble.offsetHeight;
  const top = above < EDGE_GAP ? y + size / 2 + 10 : above;
  const left = clamp(x - bubble.offsetWidth / 2, EDGE_GAP, width - bubble.offsetWidth - EDGE_GAP);
  bubble.dataset.tail = at ? (top === above ? "down" : "up") : "none";
  bubble.style.left = `${left}px`;
  bubble.style.top = `${clamp(top, EDGE_GAP, height - bubble.offsetHeight - EDGE_GAP)}px`;
  bubble.style.setProperty("--tail", `${clamp(x - left, 12, bubble.offsetWidth - 12)}px`);
}
