/** Which hero or target a click, a tap or a drag means. */

import { distance, same, wayTo } from "../../play/grid.js";
import { boardOf } from "../model/board.js";
import { COLOURS } from "../model/constants.js";
import { overlap } from "../view/fitting.js";
import { poseOf } from "../view/hero-layer.js";
import { handleOf } from "../view/marks.js";
import { boxAround, SIGNPOST_SIDE } from "../view/signposts.js";
import { dragHero } from "./dragging.js";
import { bindGestures } from "./gestures.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Act, Colour, Point } from "../model/types.js" */
/** @import { Session } from "../session.js" */
/** @import { Controls } from "./controls.js" */

// In CSS pixels. However small the squares are, a press this near to something means it.
const FINGER_REACH = 22;

/**
 * @param {BoardView} view
 * @param {Session} session
 * @param {Controls} controls
 */
export function bindPointer(view, session, controls) {
  /**
   * @template {{at: Point}} T
   * @param {T[]} things
   * @param {Point} point
   * @param {number} [reach]
   */
  function nearest(things, point, reach = 0) {
    const { locate, size } = view.lens();
    const limit = Math.max(size / 2, reach);
    return things
      .filter(({ at }) => locate(at).every((value, axis) => Math.abs(value - point[axis]) <= limit))
      .sort((a, b) => distance(locate(a.at), point) - distance(locate(b.at), point))[0];
  }

  /** @type {(point: Point) => {hero?: Colour, act?: Act, spot?: Point} | undefined} */
  function pressable(point) {
    const signpost = view.signposts.find(({ spot }) =>
      spot.every((value, axis) => Math.abs(value - point[axis]) <= SIGNPOST_SIDE / 2),
    );
    if (signpost) return signpost;
    const { state } = session;
    const heroes = COLOURS.flatMap((hero) => {
      const square = state.heroes[hero];
      if (!square) return [];
      const [x, y] = poseOf(state, hero, square);
      return [{ at: /** @type {Point} */ ([x, y]), hero }];
    });
    const targets = controls.targets.map((act) => ({ at: handleOf(state, act).at, act }));
    return nearest([...heroes, ...targets], point, FINGER_REACH);
  }

  /** @param {Colour} hero Heroes in a stack are small, so a second press takes the next one. */
  function pressHero(hero) {
    const { heroes } = session.state;
    const stack = COLOURS.filter((other) => same(heroes[other], heroes[hero]));
    const next = stack[(stack.indexOf(hero) + 1) % stack.length];
    controls.select(hero === controls.selected ? next : hero);
  }

  /** @param {Point} point A press in line with the hero is answered with why they cannot go there. */
  function pressElsewhere(point) {
    if (view.smallMap && overlap(view.smallMap, boxAround(point, 0))) return;
    const from = controls.selected && session.state.heroes[controls.selected];
    const square = nearest(boardOf(session.state).squares, point);
    const way = from && square && wayTo(from, square.at);
    if (square && session.mayPoint) session.point(square.at);
    else if (way) controls.attempt(way, square.at);
    // A finger that misses must not lose the hero, and the close view with them.
    else if (!matchMedia("(pointer: coarse)").matches) controls.select(null);
  }

  bindGestures(view, {
    tap(point) {
      const { hero, act } = pressable(point) ?? {};
      if (act) controls.act(act);
      else if (hero) pressHero(hero);
      else pressElsewhere(point);
    },
    grab(point) {
      const { hero, spot } = pressable(point) ?? {};
      if (!hero || spot || !session.hand.length) return undefined;
      const { selected } = controls;
      const isUnder = selected && same(session.state.heroes[selected], session.state.heroes[hero]);
      return dragHero(view, session, controls, isUnder ? selected : hero, point);
    },
    hover(point) {
      view.canvas.classList.toggle("pointing", !!point && !!pressable(point));
    },
  });
}
