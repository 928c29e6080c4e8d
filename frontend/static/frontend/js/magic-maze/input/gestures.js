/** Mouse and touch on the board: a drag grabs or pans, the wheel and a pinch zoom, anything else is a tap. */

import { distance } from "../../play/grid.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Point } from "../model/types.js" */
/** @typedef {{move: (at: Point) => void, end: (at?: Point) => void}} Drag With no `at`, it is called off. */

// In CSS pixels. A hurried press always slips a little.
const DRAG_AFTER = 10;
const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 30;

/**
 * The canvas needs `touch-action: none`.
 * @param {BoardView} view
 * @param {object} [handlers] They get CSS pixels from the canvas's corner.
 * @param {(at: Point) => void} [handlers.tap]
 * @param {(at: Point | null) => void} [handlers.hover]
 * @param {(at: Point) => Drag | undefined} [handlers.grab] Takes over a drag that begins there.
 */
export function bindGestures(view, { tap, hover, grab } = {}) {
  const { canvas } = view;
  /** @type {Map<number, Point>} Where each pointer that is down last moved the camera from. */
  const pointers = new Map();
  let dragging = false;
  /** @type {Drag | undefined} */
  let grabbed;

  /** @param {Point} [at] */
  function letGo(at) {
    grabbed?.end(at);
    grabbed = undefined;
  }

  /** @type {(event: MouseEvent) => Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    dragging = pointers.size > 1;
    letGo();
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return hover?.(to);
    if (!dragging && distance(from, to) <= DRAG_AFTER) return;
    if (!dragging) grabbed = grab?.(from);
    dragging = true;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (grabbed) grabbed.move(to);
    else if (other) {
      const zoom = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
      const share = (/** @type {0 | 1} */ axis) => (to[axis] - from[axis]) / 2;
      const middle = (/** @type {0 | 1} */ axis) => (from[axis] + other[axis]) / 2;
      view.moveCamera({ zoom, about: [middle(0), middle(1)], by: [share(0), share(1)] });
    } else view.moveCamera({ by: [to[0] - from[0], to[1] - from[1]] });
  });

  canvas.addEventListener("pointerup", (event) => {
    const pressed = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (pressed && !dragging) tap?.(pressed);
    letGo(pointOf(event));
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    letGo();
  });
  canvas.addEventListener("pointerleave", () => hover?.(null));

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1);
      view.moveCamera({ zoom: Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), about: pointOf(event) });
    },
    { passive: false },
  );
}
