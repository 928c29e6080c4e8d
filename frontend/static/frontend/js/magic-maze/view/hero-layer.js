/** The heroes, who glide, ride or warp from where one state has them to where the next does. */

import { distance, same, wayTo } from "../../play/grid.js";
import { clamp, progress } from "../../play/motion.js";
import { placed, SQUARE } from "../art/brush.js";
import { drawBrackets } from "../art/features.js";
import { drawHero } from "../art/hero.js";
import { CYAN } from "../art/palette.js";
import { boardOf, goalsOf } from "../model/board.js";
import { COLOURS } from "../model/constants.js";
import { Tween } from "./tween.js";

/** @import { Colour, Point, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */

const STEP_MS = 120;
const RIDE_MS = 320;
const WARP_MS = 340;
const LEAVE_MS = 600;
// In CSS pixels. On a board smaller than this heroes outgrow their squares, to be found at a glance.
const SMALLEST_HERO = 26;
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
 * @property {{from: number[], since: number}} [warp]
 * @property {number} [leftAt]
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
      } else if (at) this.#figures.set(hero, { pose: new Tween(poseOf(state, hero, at)) });
      else if (!before) this.#figures.delete(hero);
    }
  }

  /** @type {(figure: Figure, state: State, hero: Colour, from: Point, to: Point, now: number) => void} */
  #travel(figure, state, hero, from, to, now) {
    const ends = [from, to].map((at) => boardOf(state).square(at));
    const pose = poseOf(state, hero, to);
    const since = now - HEAD_START_MS;
    if (isWalk(state, from, to)) {
      figure.pose.moveTo(pose, since, STEP_MS + 25 * distance(from, to));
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
   * @param {Colour | null} selected
   * @returns {boolean} Whether another frame is needed.
   */
  draw(ctx, state, { locate, size }, now, selected) {
    const mood = state.status === "lost" ? "sad" : state.alarm ? "worried" : "happy";
    const heroSize = clamp(SMALLEST_HERO, 1.06 * size, 1.35 * size);
    let moving = false;
    const figures = [...this.#figures].sort(
      ([a], [b]) => Number(a === selected) - Number(b === selected),
    );
    for (const [hero, { pose, warp, leftAt }] of figures) {
      const warped = warp ? progress(now, warp.since, WARP_MS) : 1;
      const gone = leftAt === undefined ? 0 : progress(now, leftAt, LEAVE_MS);
      if (gone === 1) continue;
      moving ||= pose.isMoving(now) || warped < 1 || leftAt !== undefined;

      const carries = state.loot[hero];
      const rim = hero === selected ? CYAN : undefined;
      /** @type {(pose: number[], shown: number) => void} */
      const drawAt = ([column, row, scale], shown) => {
        const [x, y] = locate([column, row - gone]);
        const angle = (1 - shown) * 2 * Math.PI;
        placed(
          ctx,
          { x, y, angle, scale: (scale * shown * heroSize) / SQUARE, alpha: 1 - gone },
          () => {
            if (rim) drawBrackets(ctx, CYAN, 8.2);
            drawHero(ctx, hero, { mood: gone ? "happy" : mood, carries, rim });
          },
        );
      };
      if (warp && warped < 1) drawAt(warp.from, 1 - warped);
      drawAt(pose.at(now), warped);
    }
    return moving;
  }
}
