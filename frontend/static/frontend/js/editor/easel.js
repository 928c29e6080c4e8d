/** The clear canvas over a drawing. It turns pointers and keys into strokes, and shows the marks. */

import { find } from "../dom.js";
import { placed, SQUARE } from "../magic-maze/art/brush.js";
import { CYAN, INK, RED } from "../magic-maze/art/palette.js";
import { clamp, distance, step } from "../play/grid.js";
import { ARROWS } from "../play/keys.js";
import { Surface } from "../play/surface.js";

/** @import { Context } from "../magic-maze/art/brush.js" */
/** @import { Point } from "../magic-maze/model/types.js" */
/** @import { Target } from "./types.js" */

/**
 * A *spot* is a point measured in squares: [0.5, 0.5] is the middle of the first square.
 * @typedef {object} Stroke
 * @property {(spot: Point) => void} [drag]
 * @property {(spot: Point) => void} [lift]
 * @property {() => void} [cancel] Takes it back, since it was the beginning of a pinch.
 * @property {boolean} [isPanning] It moves the view, and paints nothing.
 *
 * @typedef {object} Subject
 * @property {() => {columns: number, rows: number, span: number, corner?: Point}} size `span`
 *   squares would fill the canvas. `corner` is the spot at its top left, unless that is to centre.
 * @property {(at: Point) => void} [reveal] Brings a square into view.
 * @property {(factor: number, from: Point, to: Point) => void} [moveView] As `Zoom.move`.
 * @property {(spot: Point) => Target | null} aim What the brush would paint from here.
 * @property {(spot: Point, erasing: boolean) => Stroke} press
 * @property {(at: Point) => string} describe
 * @property {(ctx: Context) => void} decorate In art pixels, from the drawing's corner.
 */

const DRAG_STEP = 0.2; // a quick drag must not skip a square
const WHEEL_ZOOM = 1.1;

/** @type {(at: Point) => Point} */
export const middleOf = ([x, y]) => [x + 0.5, y + 0.5];

export class Easel {
  #canvas = find(document, "#easel", HTMLCanvasElement);
  #surface = new Surface(this.#canvas, (ctx, { width }) => this.#draw(ctx, width));
  #subject;
  /** @type {Point | null} */
  #pointer = null;
  /** @type {Point} */
  #cursor = [0, 0];
  /** @type {Stroke | null} */
  #stroke = null;
  /** @type {Map<number, Point>} Where each pressed pointer is, as a share of the canvas. */
  #fingers = new Map();
  /** @type {Point[]} The squares that have a problem. */
  faults = [];

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => {
      if (event.isPrimary) this.#stroke?.lift?.(this.#spotOf(event));
    });
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
      this.#fingers.delete(pointerId);
      if (!this.#fingers.size) this.#stroke = null;
    });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("pointerleave", () => {
      this.#pointer = null;
      this.redraw();
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => this.#key(event));
    for (const type of ["focus", "blur"]) canvas.addEventListener(type, () => this.redraw());
  }

  redraw() {
    this.#surface.invalidate();
  }

  /** @param {Point | null} at Where to put the keyboard's cursor. */
  visit(at) {
    this.#canvas.focus();
    this.#moveCursor(at ?? this.#cursor);
  }

  #view() {
    const { columns, rows, span, corner } = this.#subject.size();
    const [left, top] = corner ?? [(columns - span) / 2, (rows - span) / 2];
    return { span, left, top };
  }

  /** @param {MouseEvent} event @returns {Point} */
  #shareOf({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  }

  /** @param {PointerEvent} event @returns {Point} */
  #spotOf(event) {
    const [{ span, left, top }, [x, y]] = [this.#view(), this.#shareOf(event)];
    return [x * span + left, y * span + top];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button === 1 || !(event.isPrimary || this.#subject.moveView)) return;
    if (event.isPrimary) this.#fingers.clear();
    this.#canvas.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, this.#shareOf(event));
    if (event.isPrimary) {
      this.#pointer = this.#spotOf(event);
      this.#stroke = this.#subject.press(this.#pointer, event.button === 2);
    } else {
      this.#stroke?.cancel?.();
      [this.#pointer, this.#stroke] = [null, { isPanning: true }];
    }
    this.redraw();
  }

  /** @param {PointerEvent} event One finger drags the view, and two pinch it as well. */
  #pan(event) {
    if (!this.#fingers.has(event.pointerId)) return;
    const before = gripOf([...this.#fingers.values()]);
    this.#fingers.set(event.pointerId, this.#shareOf(event));
    const { middle, width } = gripOf([...this.#fingers.values()]);
    this.#subject.moveView?.(width / before.width, before.middle, middle);
  }

  /** @param {WheelEvent} event A touchpad's pinch comes as the wheel with Ctrl. */
  #wheel(event) {
    if (!event.ctrlKey || !this.#subject.moveView) return;
    event.preventDefault();
    const at = this.#shareOf(event);
    this.#subject.moveView(WHEEL_ZOOM ** -Math.sign(event.deltaY), at, at);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#stroke?.isPanning) return this.#pan(event);
    if (!event.isPrimary) return;
    const to = this.#spotOf(event);
    const from = this.#pointer ?? to;
    const steps = Math.ceil(distance(from, to) / DRAG_STEP);
    for (let done = 1; done <= steps; done++) {
      const [x, y] = from.map((value, axis) => value + ((to[axis] - value) * done) / steps);
      this.#stroke?.drag?.([x, y]);
    }
    this.#pointer = to;
    this.redraw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = ARROWS[event.key];
    const middle = middleOf(this.#cursor);
    if (way && event.shiftKey) this.#tap(step(middle, way, 0.45));
    else if (way) this.#cursor = step(this.#cursor, way);
    else if (event.key === " " || event.key === "Enter") this.#tap(middle);
    else if (event.key === "Delete" || event.key === "Backspace") this.#tap(middle, true);
    else return;
    event.preventDefault();
    this.#moveCursor(this.#cursor);
  }

  /** @param {Point} spot */
  #tap(spot, erasing = false) {
    this.#subject.press(spot, erasing).lift?.(spot);
  }

  /** @param {Point} to */
  #moveCursor([x, y]) {
    const { columns, rows } = this.#subject.size();
    this.#cursor = [clamp(x, 0, columns - 1), clamp(y, 0, rows - 1)];
    this.#subject.reveal?.(this.#cursor);
    const words = `[${this.#cursor.join(", ")}] ${this.#subject.describe(this.#cursor)}`;
    find(document, "#cursor").textContent = words;
    this.redraw();
  }

  /** @type {(ctx: Context, width: number) => boolean} */
  #draw(ctx, width) {
    const { span, left, top } = this.#view();
    ctx.clearRect(0, 0, width, width);
    ctx.scale(width / span / SQUARE, width / span / SQUARE);
    ctx.translate(-left * SQUARE, -top * SQUARE);
    this.#subject.decorate(ctx);
    const pen = (3 * span * SQUARE) / width; // 3 px on screen
    placed(ctx, {}, () => {
      // Only the corners, since the wall that is to blame may be on one of the edges.
      ctx.setLineDash([SQUARE / 2]);
      ctx.lineDashOffset = SQUARE / 4;
      for (const at of this.faults) outline(ctx, { at }, RED, pen * 1.6);
    });
    if (this.#canvas.matches(":focus-visible")) outline(ctx, { at: this.#cursor }, CYAN, pen);
    const aimed = this.#pointer && this.#subject.aim(this.#pointer);
    if (aimed) outline(ctx, aimed, CYAN, pen);
    return false;
  }
}

/** @type {(fingers: Point[]) => {middle: Point, width: number}} */
function gripOf([one, other = one]) {
  const middle = /** @type {Point} */ ([(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]);
  return { middle, width: Math.max(0.01, distance(one, other)) };
}

/** @type {(target: Target) => [x: number, y: number, width: number, height: number]} */
export function boxOf({ at, side }) {
  const [x, y] = side ? step(middleOf(at), side, 0.5) : middleOf(at);
  const width = side === "east" || side === "west" ? SQUARE / 4 : SQUARE;
  const height = side === "north" || side === "south" ? SQUARE / 4 : SQUARE;
  return [x * SQUARE - width / 2, y * SQUARE - height / 2, width, height];
}

/** @type {(ctx: Context, target: Target, colour: string, pen: number) => void} */
function outline(ctx, target, colour, pen) {
  for (const isRim of [true, false]) {
    ctx.strokeStyle = isRim ? INK : colour;
    ctx.lineWidth = isRim ? pen * 1.7 : pen;
    ctx.strokeRect(...boxOf(target));
  }
}
