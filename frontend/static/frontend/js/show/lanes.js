/** A race for a big screen: smileys run along lanes to a finish, and line up there by place. */

import { GOLD, INK, WHITE } from "../magic-maze/art/palette.js";
import { easeOut, mix, prefersStillness, progress } from "../play/motion.js";
import { drawSmiley } from "../play/smiley.js";
import { playSound } from "../play/sound.js";
import { Surface } from "../play/surface.js";
import { doneAt, follow, laneCount } from "./track.js";

/** @import { Frame } from "../play/surface.js" */
/** @import { Racer, Run } from "./track.js" */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {ReturnType<typeof measure>} Sizes */

const LINE_UP_MS = 450;
const NAMED_IN_A_CROWD = 10;
const SOUNDS_APART_MS = 200;
const LANE_COLOURS = ["#15154a", "#1d1d60"];
const MEDALS = [GOLD, "#d3d3d3", "#ff9326"];

export class Lanes {
  /** @type {Run[]} */
  #runs = [];
  #surface;
  #drawnAt = 0;
  #soundedAt = 0;

  /** @param {HTMLCanvasElement} canvas The style sheet sets its size. */
  constructor(canvas) {
    this.#surface = new Surface(canvas, (ctx, frame) => this.#draw(ctx, frame));
  }

  /** @param {Racer[]} racers In the order of the lanes. None clears the track for the next race. */
  show(racers) {
    this.#runs = follow(prefersStillness() ? [] : this.#runs, racers, performance.now());
    this.#surface.invalidate();
  }

  /** @type {(ctx: Context, frame: Frame) => boolean} */
  #draw(ctx, frame) {
    const [runs, { now }] = [this.#runs, frame];
    const sizes = measure(runs.length, frame);
    ctx.clearRect(0, 0, frame.width, frame.height);
    ctx.textBaseline = "middle";
    ctx.direction = "ltr";
    drawTrack(ctx, sizes);
    const racers = runs.map((run, index) => ({ run, ...position(run, index, sizes, now) }));
    racers.sort((a, b) => b.x - a.x);
    const running = racers.filter(({ run }) => !run.place || now < run.until);
    if (!sizes.isCrowd) for (const racer of running) drawTrail(ctx, racer, sizes);
    for (const { run, x, y, radius } of [...racers].reverse()) {
      const mood = run.isOut ? "sad" : "happy";
      drawSmiley(ctx, x, y, radius, { colour: run.colour, mood, outline: INK });
      if (run.place && now >= run.until + LINE_UP_MS / 2) drawPlace(ctx, run, sizes);
    }
    drawNames(ctx, running, sizes);
    this.#greetArrivals(now);
    return runs.some((run) => now < run.until + LINE_UP_MS && run.from !== run.done);
  }

  /** @param {number} now */
  #greetArrivals(now) {
    const crossed = this.#runs.filter((r) => r.place && r.until > this.#drawnAt && r.until <= now);
    this.#drawnAt = now;
    if (!crossed.length || now < this.#soundedAt + SOUNDS_APART_MS) return;
    this.#soundedAt = now;
    playSound(crossed.some(({ place }) => place === 1) ? "won" : "exit");
  }
}

/**
 * @param {number} count
 * @param {Frame} frame
 */
function measure(count, { width, height }) {
  const lanes = laneCount(count);
  const [lane, isCrowd] = [height / lanes, lanes < count];
  const radius = Math.min(lane * (lanes > 12 ? 0.54 : 0.42), height * 0.09);
  const font = Math.min(lane * 0.88, height * 0.06, width * 0.028);
  const start = isCrowd ? 2 * radius * Math.ceil(count / lanes) + 4 : 2.4 * radius + 6.5 * font;
  const named = isCrowd ? NAMED_IN_A_CROWD : count;
  const row = isCrowd ? (0.6 * height) / named : lane;
  const finish = width * 0.7;
  return { width, height, count, lanes, lane, isCrowd, radius, font, start, finish, named, row };
}

/** @type {(run: Run, index: number, sizes: Sizes, now: number) => {x: number, y: number, radius: number}} */
function position(run, index, sizes, now) {
  const { lanes, lane, radius, start, finish } = sizes;
  const home = start - radius * (1.1 + 2 * Math.floor(index / lanes));
  const isMoving = now < run.until && run.from !== run.done;
  const hop = isMoving ? Math.abs(Math.sin(now / 90 + index)) * radius * 0.25 : 0;
  const x = mix(home, finish, doneAt(run, now));
  const y = ((index % lanes) + 0.5) * lane - hop;
  if (!run.place || now < run.until) return { x, y, radius };
  const [slot, t] = [slotOf(run, sizes), easeOut(progress(now, run.until, LINE_UP_MS))];
  return { x: mix(x, slot.x, t), y: mix(y, slot.y, t), radius: mix(radius, slot.radius, t) };
}

/**
 * A line in the list of places, or for the rest of a crowd a spot under it.
 * @param {Run} run
 * @param {Sizes} sizes
 */
function slotOf({ slot }, { width, height, count, font, finish, named, row }) {
  const radius = Math.min(row * 0.46, font * 1.1);
  if (slot < named) return { x: finish + 2.6 * font + radius, y: (slot + 0.5) * row, radius };
  const [left, top] = [finish + font, named * row];
  const area = (width - left) * (height - top);
  const cell = Math.min(row, 0.92 * Math.sqrt(area / (count - named)));
  const [across, nth] = [Math.floor((width - left) / cell), slot - named];
  const [column, line] = [nth % across, Math.floor(nth / across)];
  return { x: left + (column + 0.5) * cell, y: top + (line + 0.6) * cell, radius: cell * 0.46 };
}

/** @type {(ctx: Context, sizes: Sizes) => void} */
function drawTrack(ctx, { width, height, lanes, lane, start, finish, font, named, row }) {
  for (let index = 0; index < lanes; index++) {
    ctx.fillStyle = LANE_COLOURS[index % 2];
    ctx.fillRect(0, index * lane, finish, lane);
  }
  for (const quarter of [0, 1, 2, 3]) {
    ctx.fillStyle = quarter ? "#ffffff18" : "#ffffffaa";
    ctx.fillRect(mix(start, finish, quarter / 4), 0, height / 160, height);
  }
  const square = height / 40;
  for (let index = 0; index < 80; index++) {
    const [column, line] = [index % 2, Math.floor(index / 2)];
    ctx.fillStyle = (column + line) % 2 ? INK : WHITE;
    ctx.fillRect(finish + (column - 2) * square, line * square, square, square);
  }
  for (let slot = 0; slot < named; slot++) {
    ctx.fillStyle = slot < MEDALS.length ? `${MEDALS[slot]}33` : "#ffffff0d";
    ctx.fillRect(finish + font / 2, (slot + 0.05) * row, width, row * 0.9);
  }
}

/** @type {(ctx: Context, racer: {run: Run, x: number, y: number}, sizes: Sizes) => void} */
function drawTrail(ctx, { run, x, y }, { start, lane, radius }) {
  if (x <= start) return;
  const fading = ctx.createLinearGradient(start, 0, x, 0);
  fading.addColorStop(0, `${run.colour}00`);
  fading.addColorStop(1, `${run.colour}70`);
  ctx.fillStyle = fading;
  const thickness = Math.min(lane * 0.8, radius * 1.6);
  ctx.fillRect(start, (Math.floor(y / lane) + 0.5) * lane - thickness / 2, x - start, thickness);
}

/**
 * In a crowd only the leaders have theirs, and one in each lane.
 * @type {(ctx: Context, leaderFirst: {run: Run, x: number, y: number}[], sizes: Sizes) => void}
 */
function drawNames(ctx, leaderFirst, { isCrowd, named, lane, radius, font, start }) {
  const labelled = new Set();
  for (const { run, x, y } of leaderFirst) {
    const line = Math.floor(y / lane);
    if (labelled.has(line) || labelled.size >= named || (isCrowd && x < start)) continue;
    labelled.add(line);
    const [right, middle] = [x - radius * 1.25, (line + 0.53) * lane];
    const look = { size: font, most: 6.3 * font, colour: run.isOut ? "#b4b4d8" : WHITE };
    write(ctx, run.name, right, middle, { ...look, align: "right" });
  }
}

/** @type {(ctx: Context, run: Run, sizes: Sizes) => void} */
function drawPlace(ctx, run, sizes) {
  const { width, font, named, row } = sizes;
  if (run.slot >= named) return;
  const { x, y, radius } = slotOf(run, sizes);
  const colour = MEDALS[Number(run.place) - 1] ?? WHITE;
  write(ctx, String(run.place), x - radius - font / 3, y, { size: font, colour, align: "right" });
  const [left, right] = [x + radius + font / 3, width - font / 3];
  const drop = row > 2.3 * font ? font * 0.55 : 0; // with room for two lines
  const most = right - left - (drop ? 0 : 3.6 * font);
  write(ctx, run.name, left, y - drop, { size: font, most });
  const time = { size: font * 0.85, colour: "#7dffa8" };
  if (drop) write(ctx, run.time, left, y + drop, time);
  else write(ctx, run.time, right, y, { ...time, align: "right" });
}

/**
 * A text that is wider than `most` is narrowed a little, and then cut short.
 * @param {Context} ctx
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {{size: number, most?: number, colour?: string, align?: CanvasTextAlign}} look
 */
function write(ctx, text, x, y, { size, most = 1e4, colour = WHITE, align = "left" }) {
  ctx.font = `bold ${size}px system-ui, sans-serif`;
  const [letters, share] = [[...text], (1.25 * most) / ctx.measureText(text).width];
  const shown = share < 1 ? `${letters.slice(0, letters.length * share - 1).join("")}…` : text;
  Object.assign(ctx, { textAlign: align, fillStyle: colour, strokeStyle: INK });
  Object.assign(ctx, { lineWidth: size / 5, lineJoin: "round" });
  ctx.strokeText(shown, x, y, most);
  ctx.fillText(shown, x, y, most);
}
