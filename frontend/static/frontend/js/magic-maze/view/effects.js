/** Sparks and rising numbers, for whatever differs between two states. */

import { step } from "../../play/grid.js";
import { easeOut, progress } from "../../play/motion.js";
import { label, placed, SQUARE } from "../art/brush.js";
import { CYAN, FLOOR, GOLD, liveryOf, MINT, RED } from "../art/palette.js";
import { boardOf, isUsedUp } from "../model/board.js";
import { formatClock } from "../model/clock.js";

/** @import { Point, State } from "../model/types.js" */
/** @import { Lens } from "./camera.js" */
/** @typedef {{at: Point, colour: string, text?: string}} Burst */

const BURST_MS = 1100;
const SPARKS = 12;

/** @type {(before: State, state: State) => Burst[]} */
function burstsBetween(before, state) {
  const board = boardOf(state);
  const gained = (state.ends_at ?? 0) - (before.ends_at ?? 0);
  const text = gained ? `${gained > 0 ? "+" : "−"}${formatClock(Math.abs(gained))}` : undefined;
  const time = { text, colour: gained < 0 ? RED : MINT };
  const squares = board.squares
    .filter((square) => square.kind && isUsedUp(state, square) && !isUsedUp(before, square))
    .map(({ at, kind, colour }) =>
      kind === "time" ? { at, ...time } : { at, colour: colour ? liveryOf(colour).main : GOLD },
    );
  const barriers = board.barriers
    .filter(({ id }) => state.lifted.includes(id) && !before.lifted.includes(id))
    .map(({ at, side, kind }) => ({
      at: step(at, side, 0.5),
      ...(kind === "gate" ? { colour: CYAN } : time),
    }));
  const exits = state.alarm && !before.alarm ? board.allOf("exit") : [];
  const gone = boardOf(before).squares.filter(({ at }) => !board.square(at));
  return [
    ...squares,
    ...barriers,
    ...gone.map(({ at }) => ({ at, colour: FLOOR })),
    ...exits.map(({ at }) => ({ at, colour: MINT })),
  ];
}

export class Effects {
  /** @type {(Burst & {since: number})[]} */
  #bursts = [];

  /**
   * @param {State} state
   * @param {State | undefined} before
   * @param {number} now
   */
  show(state, before, now) {
    if (!before) this.#bursts = [];
    else
      for (const burst of burstsBetween(before, state)) this.#bursts.push({ ...burst, since: now });
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Lens} lens
   * @param {number} now
   * @returns {boolean} Whether another frame is needed.
   */
  draw(ctx, { locate, size }, now) {
    this.#bursts = this.#bursts.filter(({ since }) => progress(now, since, BURST_MS) < 1);
    for (const { at, colour, text, since } of this.#bursts) {
      const [x, y] = locate(at);
      const t = progress(now, since, BURST_MS);
      placed(ctx, { x, y, scale: Math.max(size, 36) / SQUARE }, () => {
        ctx.fillStyle = colour;
        for (let spark = 0; spark < SPARKS; spark++) {
          const angle = (spark * 2 * Math.PI) / SPARKS;
          const [radius, side] = [(spark % 2 ? 22 : 14) * easeOut(t), 3 * (1 - t)];
          ctx.fillRect(
            Math.cos(angle) * radius - side / 2,
            Math.sin(angle) * radius - side / 2,
            side,
            side,
          );
        }
        const rising = { y: -8 - 12 * easeOut(t), scale: 1.5, alpha: Math.min(1, 4 * (1 - t)) };
        if (text) placed(ctx, rising, () => label(ctx, text, colour));
      });
    }
    return this.#bursts.length > 0;
  }
}
