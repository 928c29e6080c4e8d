/** Signposts for the heroes who are off the screen, and for the selected hero's goal. */

import { isOver } from "../../play/status.js";
import { finish, placed, SQUARE } from "../art/brush.js";
import { drawFeature } from "../art/features.js";
import { drawHero } from "../art/hero.js";
import { INK, liveryOf, NIGHT, WHITE } from "../art/palette.js";
import { openGoalsOf } from "../model/board.js";
import { COLOURS } from "../model/constants.js";
import { targetOf } from "../model/targets.js";
import { isInSight, placeSignposts, SIGNPOST_SIDE } from "./signposts.js";

/** @import { Colour, Point, Square, State } from "../model/types.js" */
/** @import { Lens, Viewport } from "./camera.js" */
/** @import { Marks } from "./marks.js" */
/** @typedef {{hero: Colour, goal?: Square, point: Point, spot: Point}} Signpost */

const ARROWHEAD = [
  [3.6, -2.8],
  [7, 0],
  [3.6, 2.8],
];

/** @type {(state: State, lens: Lens, marks: Marks) => Point[]} What nothing may cover. */
export function tappablePoints(state, { locate }, { targets = [] }) {
  const heroes = Object.values(state.heroes).filter((at) => at !== null);
  return [...heroes, ...targets.map((act) => targetOf(state, act))].map(locate);
}

/** @type {(state: State, lens: Lens, viewport: Viewport, marks: Marks) => Signpost[]} */
export function signpostsOf(state, lens, viewport, marks) {
  const [{ locate }, { selected }] = [lens, marks];
  const heroes = COLOURS.flatMap((hero) => {
    const at = state.heroes[hero];
    return at ? [{ hero, point: locate(at) }] : [];
  });
  const goals =
    selected && !isOver(state)
      ? openGoalsOf(state, selected).map((goal) => ({
          hero: selected,
          goal,
          point: locate(goal.at),
        }))
      : [];
  const lost = goals.some(({ point }) => isInSight(point, viewport)) ? [] : goals;
  return placeSignposts([...heroes, ...lost], viewport, tappablePoints(state, lens, marks));
}

/** @type {(ctx: CanvasRenderingContext2D, state: State, signpost: Signpost) => void} */
export function drawSignpost(ctx, { rules, alarm }, { hero, goal, point, spot: [x, y] }) {
  const { main } = liveryOf(hero);
  placed(ctx, { x, y, scale: SIGNPOST_SIDE / SQUARE }, () => {
    // The plate tells a signpost from a hero who stands there.
    ctx.beginPath();
    ctx.rect(-7.6, -7.6, 15.2, 15.2);
    finish(ctx, NIGHT, goal ? NIGHT : main, 0.6);
    const angle = Math.atan2(point[1] - y, point[0] - x);
    placed(ctx, { angle }, () => {
      ctx.beginPath();
      for (const [along, across] of ARROWHEAD) ctx.lineTo(along, across);
      finish(ctx, WHITE, INK, 0.3);
    });
    ctx.translate(-1.6 * Math.cos(angle), -1.6 * Math.sin(angle));
    placed(ctx, { scale: goal ? 0.56 : 0.5 }, () =>
      goal ? drawFeature(ctx, goal, { ...rules, alarm }) : drawHero(ctx, hero),
    );
  });
}
