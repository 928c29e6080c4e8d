/** Swipes: one step for each, as soon as the finger has gone far enough. */

/** @import { Direction } from "../play/grid.js" */

const SWIPE_PX = 24;

/**
 * @param {HTMLElement} area The style sheet must give it `touch-action: none`.
 * @param {(direction: Direction) => void} move
 */
export function bindSwipes(area, move) {
  /** @type {PointerEvent | undefined} */
  let start;
  area.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) start = event;
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PX) return;
    start = undefined;
    if (Math.abs(dx) > Math.abs(dy)) move(dx > 0 ? "east" : "west");
    else move(dy > 0 ? "south" : "north");
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      start = undefined;
    });
  }
}
