/**
 * Draws a state on a canvas, and animates the difference from the state before. It needs no
 * socket and no page around it: `new BoardView(canvas).show(state)` is a whole use.
 */

import { Surface } from "../play/surface.js";
import { Camera } from "./view/camera.js";
import { Effects } from "./view/effects.js";
import { drawFinale } from "./view/finale.js";
import { overlap } from "./view/fitting.js";
import { HeroLayer } from "./view/hero-layer.js";
import { drawOverHeroes, drawUnderHeroes } from "./view/marks.js";
import { drawSignpost, signpostsOf, tappablePoints } from "./view/out-of-sight.js";
import { Scenery } from "./view/scenery.js";
import { drawSmallMap, smallMapOf } from "./view/small-map.js";
import { drawTag, tagsOf } from "./view/tags.js";

/** @import { Frame } from "../play/surface.js" */
/** @import { Point, State } from "./model/types.js" */
/** @import { Lens, Viewport } from "./view/camera.js" */
/** @import { Bounds } from "./view/fitting.js" */
/** @import { Marks } from "./view/marks.js" */
/** @import { Signpost } from "./view/out-of-sight.js" */
/** @import { Tag } from "./view/tags.js" */

const ZOOM_STEP = 1.3;

/** @type {(viewport: Omit<Frame, "now">) => string} */
const sizeOf = ({ width, height, ratio }) => `${[width, height, ratio]}`;

export class BoardView {
  #surface;
  #camera = new Camera();
  #scenery = new Scenery();
  #heroes = new HeroLayer();
  #effects = new Effects();
  /** @type {State | undefined} */
  #state;
  /** @type {Marks} */
  #marks = {};
  /** @type {Tag[]} */
  #tags = [];
  #framedFor = "";
  #isHeld = false;
  #wonAt = Number.NEGATIVE_INFINITY;
  /** @type {Element[]} */
  #panels = [];
  /** @type {Viewport} */
  #viewport = { width: 0, height: 0, ratio: 1, panels: [] };
  /** @type {Signpost[]} As last drawn. */
  signposts = [];
  /** @type {Bounds | undefined} Where the small map was last drawn, if it was. */
  smallMap;

  /**
   * @param {HTMLCanvasElement} canvas Sized by the style sheet.
   * @param {{logicalWidth?: number}} [options] As a `Surface`'s. For a board that nobody presses.
   */
  constructor(canvas, options) {
    this.canvas = canvas;
    this.#surface = new Surface(canvas, (ctx, frame) => this.draw(ctx, frame), options);
  }

  /**
   * @param {State} state
   * @param {{animate?: boolean, time?: number}} [options] Turn `animate` off for a jump, as when
   *   seeking in a replay. `time` is the match time, if it is later than the state's.
   */
  show(state, { animate = true, time = state.now } = {}) {
    const now = performance.now();
    const before = animate ? this.#state : undefined;
    this.#state = state;
    if (before && before.status !== "won") this.#wonAt = now;
    this.#scenery.show(state, before ? now : Number.NEGATIVE_INFINITY);
    this.#heroes.show(state, before, now);
    this.#effects.show(state, before, now);
    if (state.tiles !== before?.tiles) this.#frame(this.#surface.measure(), !!before);
    this.setTime(time);
    this.#surface.invalidate();
  }

  /**
   * Keeps the clocks on hourglasses and gates running. Draws only if one of them changes.
   * @param {number} time Match time.
   */
  setTime(time) {
    const tags = this.#state ? tagsOf(this.#state, time) : [];
    if (JSON.stringify(tags) !== JSON.stringify(this.#tags)) this.#surface.invalidate();
    this.#tags = tags;
  }

  /** @param {Marks} marks Those that are left out stay as they are. */
  mark(marks) {
    this.#marks = { ...this.#marks, ...marks };
    this.#surface.invalidate();
  }

  /** @param {Element[]} panels They may lie over the canvas. A fitted mall stays clear of them. */
  keepClearOf(panels) {
    this.#panels = panels;
    const observer = new ResizeObserver(() => {
      const viewport = this.#surface.measure();
      this.#frame(viewport, this.#framedFor === sizeOf(viewport));
    });
    for (const panel of panels) observer.observe(panel);
  }

  /** Shows the whole mall, and keeps doing so as it grows. */
  fit() {
    this.#camera.reset();
    this.#camera.focus = [];
    this.#frame(this.#surface.measure(), true);
  }

  /**
   * Keeps some squares on screen, at a size that can be tapped.
   * @param {Point[]} squares The first matters most. With none, the whole mall is shown.
   * @param {boolean} [insist] Even if the player has panned away.
   */
  follow(squares, insist = false) {
    if (!insist && `${squares}` === `${this.#camera.focus}`) return;
    this.#camera.focus = squares;
    this.#camera.following ||= insist;
    this.#frame(this.#surface.measure(), true);
  }

  /** @param {boolean} isHeld While a hero is dragged, the mall must not move under the finger. */
  holdStill(isHeld) {
    this.#isHeld = isHeld;
    this.#frame(this.#surface.measure(), true);
  }

  /** Whether the whole mall is shown, with squares too small to tap. */
  get isDistant() {
    const { following, isCramped, isClose } = this.#camera;
    return following && isCramped && !isClose;
  }

  /** @param {Parameters<Camera["move"]>[0]} move */
  moveCamera(move) {
    this.#camera.move(move, performance.now());
    this.#surface.invalidate();
  }

  /** @param {1 | -1} by One step in, or out. */
  zoom(by) {
    this.moveCamera({ zoom: ZOOM_STEP ** by, glide: true });
  }

  /** @param {Point} at A square to bring on screen, if the player has panned away from it. */
  reveal(at) {
    this.#camera.reveal(at, performance.now());
    this.#surface.invalidate();
  }

  /**
   * Where squares are on the canvas, and how large.
   * @param {number} [now] `Infinity` gives where they will be once the camera is at rest.
   */
  lens(now = performance.now()) {
    return this.#camera.lens(now);
  }

  /** @type {(viewport: Omit<Frame, "now">, glide: boolean) => void} */
  #frame(viewport, glide) {
    if (!this.#state || (this.#isHeld && glide)) return;
    const canvas = this.canvas.getBoundingClientRect();
    const unit = canvas.width / viewport.width;
    const panels = this.#panels
      .map((panel) => panel.getBoundingClientRect())
      .filter((box) => box.width > 1 && overlap(box, canvas))
      .map(({ x, y, width, height }) => [x - canvas.x, y - canvas.y, width, height])
      .map((box) => new DOMRect(...box.map((pixels) => pixels / unit)));
    this.#framedFor = sizeOf(viewport);
    this.#viewport = { ...viewport, panels };
    this.#camera.frame(this.#state.tiles, this.#viewport, performance.now(), glide);
    this.#surface.invalidate();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @returns {boolean} Whether another frame is needed.
   */
  draw(ctx, frame) {
    const state = this.#state;
    if (!state) return false;
    const { now } = frame;
    if (this.#framedFor !== sizeOf(frame)) this.#frame(frame, false);
    const lens = this.#camera.lens(now);

    const moving = [this.#scenery.draw(ctx, state, lens, frame)];
    drawUnderHeroes(ctx, state, lens, this.#marks);
    moving.push(this.#heroes.draw(ctx, state, lens, now, this.#marks));
    for (const tag of this.#tags) drawTag(ctx, lens, tag);
    drawOverHeroes(ctx, state, lens, this.#marks);
    moving.push(this.#effects.draw(ctx, lens, now));
    this.#drawBearings(ctx, state, lens);
    if (state.status === "won")
      moving.push(drawFinale(ctx, state, this.#viewport, this.#wonAt, now));
    return moving.includes(true);
  }

  /** @type {(ctx: CanvasRenderingContext2D, state: State, lens: Lens) => void} */
  #drawBearings(ctx, state, lens) {
    const [viewport, marks] = [this.#viewport, this.#marks];
    const map = smallMapOf(state, lens, viewport, tappablePoints(state, lens, marks));
    if (map) drawSmallMap(ctx, map, state, lens, viewport, marks);
    this.smallMap = map?.box;
    const panels = map ? [...viewport.panels, map.box] : viewport.panels;
    this.signposts = signpostsOf(state, lens, { ...viewport, panels }, marks);
    for (const signpost of this.signposts) drawSignpost(ctx, state, signpost);
  }
}
