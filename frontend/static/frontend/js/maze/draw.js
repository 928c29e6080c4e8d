/** Draws a maze. It knows nothing of sockets or pages, so replays and editors use it too. */

import { listed } from "../i18n.js";
import { clamp, OFFSETS } from "../play/grid.js";
import { drawPulse } from "../play/pulse.js";
import { drawSmiley, traceShape } from "../play/smiley.js";
import { Surface } from "../play/surface.js";
import { Animation } from "./animation.js";
import { GOAL, shortestWay, WALL } from "./grid.js";

/** @import {Direction} from "../play/grid.js" */
/** @import {Frame} from "../play/surface.js" */
/** @import {Point, State} from "./state.js" */

/**
 * @typedef {object} Scene All but the grid may be left out.
 * @property {string[]} grid
 * @property {Point} [player] The yellow smiley.
 * @property {Point} [playerOffset] From the middle of its square, in squares.
 * @property {Direction} [bump] Where it has just hit a wall.
 * @property {{at: Point, name: string, colour: string, isGhost?: boolean, offset?: Point}[]} [rivals]
 * @property {Point[]} [trail] The visited squares, while the trail is on.
 * @property {number} [steps]
 * @property {number} [stepLimit]
 * @property {{squares: Point[], colour: string}[]} [paths] Lines to lay over the board.
 * @property {"won" | "lost"} [result]
 */

/** @typedef {{left: number, top: number, width: number}} Label */

/** The canvas's side in logical pixels. Other sizes of layout than 14 × 14 are fitted into it. */
export const SIDE = 560;
export const PLAYER_COLOUR = "#FFFF00";
export const RIVAL_COLOURS = [
  "#FF8C42",
  "#4ADE80",
  "#C792FF",
  "#5CC8FF",
  "#FF7EB6",
  "#FFFFFF",
  "#FF6B6B",
  "#B5C95A",
];
/** @param {number} seat */
export const rivalColour = (seat) => RIVAL_COLOURS[seat % RIVAL_COLOURS.length];
const SQUARE_COLOURS = { [WALL]: "#00008B", [GOAL]: "#FFD700", 0: "#D3D3D3" };
const TRAIL_COLOUR = "rgb(0 255 255 / 40%)";
const BEST_ROUTE_COLOUR = "#00873C";
const BUMP_COLOUR = "#FF8C42";
const MAX_DOTS = 20;
const DOTS_IN_A_ROW = 10;
const NAMES_ON_A_LABEL = 2;
/** With more rivals than colours, names would hide the maze. */
const CROWD = RIVAL_COLOURS.length;
const STANDARD_SQUARE = 40;
const LABEL_HEIGHT = 17;

/**
 * Where a layout lies on the canvas, in logical pixels.
 * @param {string[]} grid
 */
export function measure(grid) {
  const [columns, rows] = [grid[0].length, grid.length];
  const size = SIDE / Math.max(columns, rows);
  const [left, top] = [(SIDE - columns * size) / 2, (SIDE - rows * size) / 2];
  /** @type {(at: Point) => Point} */
  const centre = ([x, y]) => [left + (x + 0.5) * size, top + (y + 0.5) * size];
  return { size, left, top, centre };
}

/**
 * A match as one seat sees it.
 * @param {State} state
 * @param {{seat: number | null, names?: string[], trail?: boolean}} viewer With no seat, all the
 *   runners of a race are rivals.
 * @returns {Scene}
 */
export function sceneOf({ grid, step_limit, runners }, { seat, names = [], trail = false }) {
  const own = runners.length === 1 ? 0 : seat;
  const rivals = runners
    .map(({ position }, i) => ({ at: position, name: names[i] ?? "", colour: rivalColour(i) }))
    .filter((_rival, index) => index !== own);
  if (own === null) return { grid, rivals };
  const { position, steps, status, trail: left } = runners[own];
  return {
    grid,
    rivals,
    player: position,
    trail: trail ? [...left, position] : undefined,
    steps,
    stepLimit: step_limit,
    result: status === "won" || status === "lost" ? status : undefined,
  };
}

/** @param {State} state */
export function bestRoute({ grid, start }) {
  return { squares: shortestWay(grid, start)?.squares ?? [], colour: BEST_ROUTE_COLOUR };
}

/** A canvas that glides to the last scene that it was given, and keeps showing it. */
export class MazeCanvas {
  /** @type {Scene | undefined} */
  #scene;
  #animation = new Animation();
  #canvas;
  #surface;

  /** @param {HTMLCanvasElement} canvas The style sheet must make it square. */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#surface = new Surface(canvas, (ctx, frame) => this.#draw(ctx, frame), {
      logicalWidth: SIDE,
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#animation.aimAt(scene);
    this.#surface.invalidate();
  }

  /** @param {Direction} direction */
  bump(direction) {
    this.#animation.bump(direction);
    this.#surface.invalidate();
  }

  /**
   * The scene's square, with fractions, at a point of the window.
   * @type {(x: number, y: number) => Point}
   */
  locate(x, y) {
    const box = this.#canvas.getBoundingClientRect();
    const { size, left, top } = measure(this.#scene?.grid ?? [WALL]);
    const scale = SIDE / box.width;
    return [
      ((x - box.left) * scale - left) / size - 0.5,
      ((y - box.top) * scale - top) / size - 0.5,
    ];
  }

  /** @type {(ctx: CanvasRenderingContext2D, frame: Frame) => boolean} */
  #draw(ctx, frame) {
    if (!this.#scene) return false;
    const { scene, isMoving } = this.#animation.frame(this.#scene, frame.now);
    return drawMaze(ctx, frame, scene) || isMoving;
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Pick<Frame, "ratio" | "now">} frame
 * @param {Scene} scene
 * @returns {boolean} Whether it needs another frame.
 */
export function drawMaze(ctx, { ratio, now }, scene) {
  const { size, centre } = measure(scene.grid);
  drawSquares(ctx, ratio, scene);
  for (const { squares, colour } of scene.paths ?? []) {
    drawPath(ctx, squares.map(centre), colour, size / 6);
  }
  // The dots shrink with the outer wall, so that they hide no path of a large maze.
  const scale = Math.min(1, size / STANDARD_SQUARE);
  if (scene.trail) drawDot(ctx, 20 * scale, 20 * scale, 7 * scale, "#00FFFF");
  drawStepDots(ctx, scene, scale);
  drawRivals(ctx, scene);
  drawPlayer(ctx, scene);
  return scene.result ? drawPulse(ctx, scene.result, SIDE / 2, SIDE / 2, now) : false;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} ratio
 * @param {Scene} scene
 */
function drawSquares(ctx, ratio, { grid, trail = [] }) {
  const { size, left, top } = measure(grid);
  // Edges fall on whole device pixels, or seams would show at ratios such as 1.25.
  const snap = (/** @type {number} */ value) => Math.round(value * ratio) / ratio;
  /** @type {(x: number, y: number, colour: string) => void} */
  const fill = (x, y, colour) => {
    const [x0, y0] = [snap(left + x * size), snap(top + y * size)];
    ctx.fillStyle = colour;
    ctx.fillRect(x0, y0, snap(left + (x + 1) * size) - x0, snap(top + (y + 1) * size) - y0);
  };
  ctx.fillStyle = "#000";
  ctx.fillRect(0, 0, SIDE, SIDE);
  for (const [y, row] of grid.entries()) {
    for (const [x, cell] of [...row].entries()) {
      fill(x, y, SQUARE_COLOURS[cell === WALL || cell === GOAL ? cell : 0]);
    }
  }
  // A square that was visited twice is no darker.
  for (const [x, y] of new Map(trail.map((at) => [String(at), at])).values()) {
    if (grid[y][x] !== GOAL) fill(x, y, TRAIL_COLOUR);
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Point[]} points
 * @param {string} colour
 * @param {number} width
 */
function drawPath(ctx, points, colour, width) {
  ctx.save();
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.lineCap = "square";
  ctx.beginPath();
  for (const [x, y] of points) ctx.lineTo(x, y);
  ctx.stroke();
  ctx.restore();
}

/**
 * The black rim keeps it visible where a layout has no wall under it.
 * @type {(ctx: CanvasRenderingContext2D, x: number, y: number, r: number, colour: string) => void}
 */
function drawDot(ctx, x, y, radius, colour) {
  traceShape(ctx, "circle", x, y, radius + 1);
  ctx.fillStyle = "#000";
  ctx.fill();
  traceShape(ctx, "circle", x, y, radius);
  ctx.fillStyle = colour;
  ctx.fill();
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Scene} scene
 * @param {number} scale
 */
function drawStepDots(ctx, { steps = 0, stepLimit = MAX_DOTS }, scale) {
  const colour = steps > stepLimit ? "#FF0000" : "#FFFFFF";
  for (let dot = 0; dot < Math.min(steps, MAX_DOTS); dot++) {
    const [column, row] = [dot % DOTS_IN_A_ROW, Math.floor(dot / DOTS_IN_A_ROW)];
    drawDot(ctx, SIDE - (140 - column * 14) * scale, (13 + row * 14) * scale, 4 * scale, colour);
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Scene} scene
 */
function drawPlayer(ctx, { grid, player, playerOffset: [dx, dy] = [0, 0], bump }) {
  if (!player) return;
  const { size, centre } = measure(grid);
  const [x, y] = player;
  if (bump) {
    const [outX, outY] = OFFSETS[bump];
    /** @type {(side: number) => Point} */
    const end = (side) => centre([x + 0.6 * outX + side * outY, y + 0.6 * outY + side * outX]);
    drawPath(ctx, [end(-0.4), end(0.4)], BUMP_COLOUR, size / 5);
  }
  const mood = bump ? "worried" : "happy";
  drawSmiley(ctx, ...centre([x + dx, y + dy]), size * 0.4, { outline: "#000", mood });
}

/**
 * Those who share a square stand in a ring, under one label.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Scene} scene
 */
function drawRivals(ctx, { grid, player, rivals = [] }) {
  const { size, centre } = measure(grid);
  /** @type {Label[]} */
  const labels = [];
  for (const square of new Set(rivals.map(({ at }) => String(at)))) {
    const group = rivals.filter(({ at }) => String(at) === square).slice(0, CROWD);
    const [x, y] = centre(group[0].at);
    const crowded = group.length > 1 || String(player) === square || rivals.length > CROWD;
    const [spread, radius] = crowded ? [size * 0.4, size * 0.24] : [0, size * 0.34];
    for (const [index, { colour, isGhost, offset = [0, 0] }] of group.entries()) {
      const angle = 2 * Math.PI * (index / group.length + 1 / 8);
      const [dx, dy] = [spread * Math.cos(angle), spread * Math.sin(angle)];
      ctx.globalAlpha = isGhost ? 0.65 : 1;
      drawSmiley(ctx, x + dx + size * offset[0], y + dy + size * offset[1], radius, {
        colour,
        outline: "#000",
      });
      ctx.globalAlpha = 1;
    }
    const names = group.slice(0, NAMES_ON_A_LABEL).map(({ name }) => name);
    const more = group.length - names.length;
    const label = listed(names) + (more ? ` +${more}` : "");
    if (group[0].name && rivals.length <= CROWD)
      labels.push(drawLabel(ctx, label, [x, y - size * 0.55], labels));
  }
}

/**
 * See-through, since it must not hide a wall from a racer. It rises until it clears the others.
 * @type {(ctx: CanvasRenderingContext2D, name: string, foot: Point, others: Label[]) => Label}
 */
function drawLabel(ctx, name, [x, bottom], others) {
  const letters = [...name];
  const text = letters.length > 16 ? `${letters.slice(0, 15).join("")}…` : name;
  ctx.save();
  ctx.font = "bold 13px system-ui, sans-serif";
  ctx.textBaseline = "middle";
  const width = Math.min(ctx.measureText(text).width, 150) + 8;
  const left = clamp(x - width / 2, 0, SIDE - width);
  const inLine = others.filter((each) => each.left < left + width && left < each.left + each.width);
  let top = Math.max(0, bottom - LABEL_HEIGHT);
  while (top > 0 && inLine.some((each) => Math.abs(each.top - top) < LABEL_HEIGHT)) {
    top = Math.max(0, top - LABEL_HEIGHT);
  }
  ctx.fillStyle = "rgb(0 0 0 / 60%)";
  ctx.fillRect(left, top, width, LABEL_HEIGHT);
  ctx.fillStyle = "#FFFFFF";
  ctx.fillText(text, left + 4, top + 9, width - 8);
  ctx.restore();
  return { left, top, width };
}
