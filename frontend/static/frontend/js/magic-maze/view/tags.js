/** The small clocks on the board: what a time square would give, and when a gate opens. */

import { gettext } from "../../i18n.js";
import { distance, includes, step } from "../../play/grid.js";
import { isOver } from "../../play/status.js";
import { hasDrawing, isUnderStairs } from "../art/arrangement.js";
import { LEGIBLE_SCALE, label, placed, SQUARE } from "../art/brush.js";
import { CYAN, MINT } from "../art/palette.js";
import { boardOf, isTaken, unusedSquares } from "../model/board.js";
import { afterTimeSquare, elapsedMs, formatClock, remainingMs } from "../model/clock.js";

/** @import { Point, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */
/** @typedef {{at: Point, text: string, colour: string, needsRoom?: boolean}} Tag */

// On smaller squares an hourglass's tag would hide its neighbours. The clock says the same.
export const ROOMY_SQUARE = 31;
// Below this, it leaves out its sign.
const WIDE_SQUARE = 40;
/** The sides of a time square that its tag tries, each with its distance in squares. */
const BERTHS = /** @type {const} */ ([
  ["south", 0.62],
  ["north", 0.62],
  ["east", 1],
  ["west", 1],
]);

/** @type {(ctx: CanvasRenderingContext2D, lens: Pick<Lens, "size" | "locate">, tag: Tag) => void} */
export function drawTag(ctx, { size, locate }, { at, text, colour, needsRoom }) {
  if (needsRoom && size < ROOMY_SQUARE) return;
  const [x, y] = locate(at);
  const shown = size < WIDE_SQUARE ? text.replace(/^[▼▲+]/, "") : text;
  const scale = Math.max((0.75 * size) / SQUARE, LEGIBLE_SCALE);
  placed(ctx, { x, y, scale }, () => label(ctx, shown, colour));
}

/** @type {(state: State, at: Point) => Point} Beside a square, where nothing else is drawn. */
function berthBeside(state, at) {
  const board = boardOf(state);
  const tile = state.tiles.find(({ squares }) =>
    includes(
      squares.map((each) => each.at),
      at,
    ),
  );
  const edges = board.barriers.map((barrier) => step(barrier.at, barrier.side, 0.5));
  const [side, far] =
    BERTHS.find(([side, far]) => {
      const next = board.square(step(at, side));
      const crossed = tile && isUnderStairs(tile, step(at, side, far));
      const barred = edges.some((edge) => distance(edge, step(at, side, far)) < 1.1);
      return !(next && hasDrawing(next)) && !barred && !crossed;
    }) ?? BERTHS[0];
  return step(at, side, far);
}

/**
 * @param {State} state
 * @param {number} now Match time.
 * @returns {Tag[]}
 */
export function tagsOf(state, now) {
  if (isOver(state)) return [];
  const gates = boardOf(state).barriers.flatMap(({ id, at, side, opens }) => {
    if (!opens?.seconds || state.lifted.includes(id)) return [];
    const text = formatClock(opens.seconds * 1000 - elapsedMs(state, now));
    // It makes way for a hero who waits at the gate, whose face it would hide.
    const push = Number(isTaken(state, at)) - Number(isTaken(state, step(at, side)));
    const room = side === "north" || side === "south" ? 0.15 : 0.4;
    return [{ at: step(at, side, 0.5 + push * room), text, colour: CYAN }];
  });
  const [left, after] = [remainingMs(state, now), afterTimeSquare(state, now)];
  if (left === null || after === null) return gates;
  const flips = state.rules.time_square === "flip";
  const result = flips
    ? `${after < left ? "▼" : "▲"}${formatClock(after)}`
    : `+${formatClock(Math.round(after - left))}`;
  const loses = state.doomed?.length === 0;
  const text = loses ? gettext("loses") : result;
  const colour = loses || after < left ? "#ff8f8f" : MINT;
  const times = unusedSquares(state, "time").map(({ at }) => berthBeside(state, at));
  return [...gates, ...times.map((at) => ({ at, text, colour, needsRoom: true }))];
}
