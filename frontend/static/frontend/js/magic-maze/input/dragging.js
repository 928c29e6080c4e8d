/** Dragging a hero. Nothing moves until they are dropped, so a drag can be taken back. */

import { distance, headingOf, isDirection, same } from "../../play/grid.js";
import { actsFrom, targetOf } from "../model/targets.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Act, Colour, Point, State } from "../model/types.js" */
/** @import { Session } from "../session.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Drag } from "./gestures.js" */
/** @typedef {{at: Point, acts: Act[]}} Drop */

// In squares: a drop this near to a target means it.
const SNAP = 1.4;
// In CSS pixels. On small squares, a tap that slips must not move the hero.
const SHORTEST_DRAG = 20;
const STEP_MS = 150;

/**
 * Where a target leads. If heroes move a square at a time, so does each square straight on.
 * @type {(state: State, acts: Act[]) => Drop[]}
 */
function dropsAlong(state, acts) {
  const last = acts[acts.length - 1];
  const at = targetOf(state, last);
  const goesOn = isDirection(last.action) && !state.rules.slides;
  const [next] = goesOn ? actsFrom(state, last.hero, at, last.action) : [];
  return [{ at, acts }, ...(next ? dropsAlong(state, [...acts, next]) : [])];
}

/** @type {(view: BoardView, session: Session, controls: Controls, hero: Colour, start: Point) => Drag} */
export function dragHero(view, session, controls, hero, start) {
  const from = session.state.heroes[hero];
  view.holdStill(true);
  controls.select(hero);

  /** @type {(point: Point) => Drop | undefined} With no acts, the hero stays. */
  function dropAt(point) {
    const { state } = session;
    const { locate, size } = view.lens();
    if (!from) return undefined;
    const stay = { at: from, acts: [] };
    // Somebody else may have moved the hero since the drag began.
    const isMine = controls.selected === hero && same(state.heroes[hero], from);
    if (!isMine || distance(start, point) < SHORTEST_DRAG) return stay;
    const gap = (/** @type {Drop} */ { at }) => distance(locate(at), point);
    return [stay, ...controls.targets.flatMap((act) => dropsAlong(state, [act]))]
      .filter((drop) => gap(drop) < (drop === stay ? 0.8 : SNAP) * size)
      .sort((a, b) => gap(a) - gap(b))[0];
  }

  /** @param {Act[]} acts */
  function walk([act, ...rest]) {
    if (!act || !same(session.state.heroes[hero], act.from)) return;
    controls.act(act);
    setTimeout(() => walk(rest), STEP_MS);
  }

  /** @param {Point} point The server says why the hero cannot go that way. */
  function askWhyNot([x, y]) {
    const way = headingOf([x - start[0], y - start[1]]);
    const mayGo = controls.targets.some(({ action }) => action === way);
    if (!mayGo) controls.attempt(way);
  }

  return {
    move: (point) => view.mark({ drag: { hero, point, to: dropAt(point)?.at } }),
    end(point) {
      const drop = point && dropAt(point);
      view.mark({ drag: null });
      if (drop) walk(drop.acts);
      else if (point) askWhyNot(point);
      view.holdStill(false);
    },
  };
}
