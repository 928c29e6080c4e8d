/** The heroes, who walk, ride or warp from where one state has them to where the next does. */

import { clamp, distance, same, wayTo } from "../../play/grid.js";
import { progress } from "../../play/motion.js";
import { placed, SQUARE, sprite } from "../art/brush.js";
import { drawBrackets } from "../art/features.js";
import { drawHero } from "../art/hero.js";
import { CYAN, WHITE } from "../art/palette.js";
import { WARES } from "../art/sprites.js";
import { boardOf, goalsOf } from "../model/board.js";
import { COLOURS } from "../model/constants.js";
import { Stamp } from "./stamp.js";
import { Tween } from "./tween.js";

/** @import { Colour, Point, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */
/** @import { Marks } from "./marks.js" */

const STEP_MS = 150;
const STRIDE_MS = 190;
const LIFT_MS = 900;
const RIDE_MS = 320;
const WARP_MS = 340;
const LEAVE_MS = 600;
// In CSS pixels. On a board smaller than this heroes outgrow their squares, to be found at a glance.
const SMALLEST_HERO = 35;
// A move is dated this far back, so that its very first frame shows the hero on the way.
const HEAD_START_MS = 12;

/** For one to four heroes on a square: their size, and how far each stands from its centre. */
const STACKS = [
  { scale: 1, spots: [[0, 0]] },
  {
    scale: 0.68,
    spots: [
      [-0.21, -0.17],
      [0.21, 0.17],
    ],
  },
  {
    scale: 0.6,
    spots: [
      [0, -0.22],
      [-0.24, 0.2],
      [0.24, 0.2],
    ],
  },
  {
    scale: 0.56,
    spots: [
      [-0.23, -0.23],
      [0.23, -0.23],
      [-0.23, 0.23],
      [0.23, 0.23],
    ],
  },
];

/**
 * @typedef {object} Figure
 * @property {Tween<number[]>} pose x, y and scale.
 * @property {Stamp} stamp
 * @property {{from: number[], since: number}} [warp]
 * @property {number} [leftAt]
 * @property {number} [walkedAt] When the present walk began.
 * @property {number} [liftedAt] When the hero took their item.
 */

/**
 * Where a hero stands, as x, y and scale. Heroes who share a square each get a part of it.
 * @param {State} state
 * @param {Colour} hero
 * @param {Point} at
 */
export function poseOf(state, hero, at) {
  const sharing = COLOURS.filter((other) => other === hero || same(state.heroes[other], at));
  const { scale, spots } = STACKS[sharing.length - 1];
  const [dx, dy] = spots[sharing.indexOf(hero)];
  return [at[0] + dx, at[1] + dy, scale];
}

/** @type {(state: State, from: Point, to: Point) => boolean} */
function isWalk(state, from, to) {
  const way = wayTo(from, to);
  const next = way && boardOf(state).neighbour(from, way);
  return same(from, to) || (!!next && isWalk(state, next, to));
}

/**
 * A state does not say where a hero went out. It was the nearest exit that they may use.
 * @type {(state: State, hero: Colour, from: Point) => Point}
 */
function exitUsed(state, hero, from) {
  const exits = goalsOf(state, hero, "exit");
  return exits.map(({ at }) => at).sort((a, b) => distance(a, from) - distance(b, from))[0] ?? from;
}

/** @param {number} square Its side, in CSS pixels. */
export const heroSizeFor = (square) => clamp(SMALLEST_HERO, 0.84 * square, 1.6 * square);

export class HeroLayer {
  /** @type {Map<Colour, Figure>} */
  #figures = new Map();

  /**
   * @param {State} state
   * @param {State | undefined} before What to animate from.
   * @param {number} now
   */
  show(state, before, now) {
    for (const hero of COLOURS) {
      const [from, at] = [before?.heroes[hero], state.heroes[hero]];
      const figure = this.#figures.get(hero);
      if (figure && from) {
        this.#travel(figure, state, hero, from, at ?? exitUsed(state, hero, from), now);
        if (!at) figure.leftAt = now + STEP_MS;
        if (state.loot[hero] && !before?.loot[hero]) figure.liftedAt = now;
      } else if (at)
        this.#figures.set(hero, { pose: new Tween(poseOf(state, hero, at)), stamp: new Stamp() });
      else if (!before) this.#figures.delete(hero);
    }
  }

  /** @type {(figure: Figure, state: State, hero: Colour, from: Point, to: Point, now: number) => void} */
  #travel(figure, state, hero, from, to, now) {
    const ends = [from, to].map((at) => boardOf(state).square(at));
    const pose = poseOf(state, hero, to);
    const since = now - HEAD_START_MS;
    if (!same(from, to)) figure.walkedAt = undefined;
    if (isWalk(state, from, to)) {
      if (!same(from, to)) figure.walkedAt = since;
      figure.pose.moveTo(pose, since, STEP_MS + 45 * distance(from, to));
    } else if (!same(ends[0]?.escalator, to) && ends.some((end) => end?.kind === "vortex")) {
      figure.warp = { from: figure.pose.at(now), since };
      figure.pose.moveTo(pose, now, 0);
    } else figure.pose.moveTo(pose, since, RIDE_MS);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {State} state
   * @param {Lens} lens
   * @param {number} now
   * @param {Marks} marks
   * @returns {boolean} Whether another frame is needed.
   */
  draw(ctx, state, lens, now, marks) {
    const { selected } = marks;
    const figures = [...this.#figures].sort(
      ([a, one], [b, other]) =>
        Number(a === selected) - Number(b === selected) || one.pose.goal[1] - other.pose.goal[1],
    );
    return figures
      .map(([hero, figure]) => drawFigure(ctx, hero, figure, { state, lens, now, marks }))
      .includes(true);
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Colour} hero
 * @param {Figure} figure
 * @param {{state: State, lens: Lens, now: number, marks: Marks}} scene
 * @returns {boolean} Whether it is moving.
 */
function drawFigure(ctx, hero, figure, { state, lens, now, marks }) {
  const { pose, stamp, warp, leftAt, walkedAt, liftedAt } = figure;
  const gone = leftAt === undefined ? 0 : progress(now, leftAt, LEAVE_MS);
  if (gone === 1) return false;
  const warped = warp ? progress(now, warp.since, WARP_MS) : 1;
  const lifted = liftedAt === undefined ? 1 : progress(now, liftedAt, LIFT_MS);
  const moving = pose.isMoving(now) || warped < 1 || lifted < 1 || leftAt !== undefined;

  const walked = walkedAt !== undefined && pose.isMoving(now) ? now - walkedAt : 0;
  const loot = state.loot[hero];
  const isCaught = state.status === "lost";
  const mood = isCaught ? "sad" : state.alarm || marks.hurry ? "worried" : "happy";
  /** @type {NonNullable<Parameters<typeof drawHero>[2]>} */
  const look = {
    mood: gone > 0 || lifted < 1 ? "cheering" : mood,
    carries: lifted === 1 ? loot : undefined,
    rim: hero === marks.selected ? CYAN : undefined,
    stride: Math.round(2 * Math.sin((2 * Math.PI * walked) / STRIDE_MS)) / 2,
  };
  /** @param {CanvasRenderingContext2D} on */
  function paint(on) {
    if (look.rim) drawBrackets(on, CYAN, 10);
    drawHero(on, hero, look);
    if (isCaught) sprite(on, "bars", { outline: 0.35 });
    if (loot && lifted < 1) drawLifting(on, loot, lifted);
  }
  /** @type {(pose: number[], shown: number) => void} */
  function drawAt([column, row, share], shown) {
    const [x, y] = lens.locate([column, row - gone - 0.06]);
    const scale = (share * shown * heroSizeFor(lens.size)) / SQUARE;
    const isPlain = shown === 1 && lifted === 1 && share === pose.goal[2] && !lens.moving;
    placed(ctx, { x, y, scale, angle: (1 - shown) * 2 * Math.PI, alpha: 1 - gone }, () =>
      isPlain ? stamp.draw(ctx, JSON.stringify(look), paint) : paint(ctx),
    );
  }
  if (warp && warped < 1) drawAt(warp.from, 1 - warped);
  drawAt(pose.at(now), warped);
  return moving;
}

/** @type {(ctx: CanvasRenderingContext2D, colour: Colour, t: number) => void} Held high, then pocketed. */
function drawLifting(ctx, colour, t) {
  const height = Math.min(1, 1.5 * Math.sin(Math.PI * t));
  const place = { x: -6 * t ** 4, y: 4 - 20 * height, scale: 0.68 + 0.7 * height };
  sprite(ctx, WARES[colour], { ...place, colour, rim: WHITE });
}
