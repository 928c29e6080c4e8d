/** A finger or a mouse on the board. From the smiley it traces, and from elsewhere it swipes. */

import { headingOf } from "../play/grid.js";

/** @import {Direction, Point} from "../play/grid.js" */
/** @import {Tracer} from "./tracer.js" */

const SWIPE_PX = 24;
const FINGERTIP_PX = 22;

/**
 * @param {HTMLElement} area The style sheet must give it `touch-action: none`.
 * @param {Tracer} tracer
 * @param {(x: number, y: number) => Point} locate The square, in fractions, at a point on screen.
 * @param {(direction: Direction) => void} move One step for each swipe.
 */
export function bindPointer(area, tracer, locate, move) {
  /** @type {PointerEvent | undefined} */
  let down;
  let isSwipe = false;
  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    down = event;
    const finger = locate(event.clientX, event.clientY);
    const fingertip = locate(event.clientX + FINGERTIP_PX, event.clientY)[0] - finger[0];
    isSwipe = !tracer.grab(finger, fingertip);
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== down?.pointerId) return;
    if (!isSwipe) {
      // A busy phone reports once a frame, and a corner would fall between two reports.
      // eslint-disable-next-line no-restricted-properties -- called only where it exists
      for (const { clientX, clientY } of [...(event.getCoalescedEvents?.() ?? []), event]) {
        tracer.drag(locate(clientX, clientY));
      }
      return;
    }
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PX) return;
    down = undefined;
    move(headingOf([dx, dy]));
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(end, ({ pointerId }) => {
      if (pointerId !== down?.pointerId) return;
      down = undefined;
      tracer.release();
    });
  }
}
