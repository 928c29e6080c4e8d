/** The selected tile on the easel. */

import { find } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { label, placed, SQUARE, sprite } from "../../magic-maze/art/brush.js";
import { drawGlass } from "../../magic-maze/art/features.js";
import { CYAN, GOLD, WHITE } from "../../magic-maze/art/palette.js";
import { TILE_SIDE } from "../../magic-maze/model/constants.js";
import { TILE_PICTURE_SQUARES } from "../../magic-maze/pictures.js";
import { includes, same } from "../../play/grid.js";
import { boxOf, Easel, middleOf } from "../easel.js";
import { notify } from "../notice.js";
import { palette } from "../palette.js";
import { draft, opening } from "../workbench.js";
import { aim, isPainted, isSweptUp, looseEscalator, paint } from "./brushes.js";
import { isLaid, pictures, showTile } from "./pictures.js";
import { clear, isBuilt } from "./plan.js";
import { brushOf } from "./toolbox.js";
import { describeSquare, IN } from "./words.js";

/** @import { Context } from "../../magic-maze/art/brush.js" */
/** @import { Point } from "../../magic-maze/model/types.js" */
/** @import { Stroke } from "../easel.js" */
/** @import { Target, Tile } from "../types.js" */

const paper = find(document, "#paper", HTMLCanvasElement);
/** @type {Target[]} Painted, and not yet in the server's picture. */
let wetPaint = [];

/** @returns {Tile | undefined} */
export const selectedTile = () => draft.value.tiles[draft.selected];

export const easel = new Easel({
  size: () => ({ columns: TILE_SIDE, rows: TILE_SIDE, span: TILE_PICTURE_SQUARES }),
  aim: (spot) => aimFrom(spot),
  press,
  describe: (at) => {
    const tile = selectedTile();
    return tile ? describeSquare(tile, at) : "";
  },
  decorate,
});

/** @param {Point} spot */
function aimFrom(spot, brush = brushOf()) {
  const tile = selectedTile();
  return tile ? aim(tile, brush, spot, opening.doors) : null;
}

/** @type {(spot: Point, erasing: boolean) => Stroke} */
function press(spot, erasing) {
  const [tile, brush] = [selectedTile(), brushOf(erasing ? "erase" : undefined)];
  const first = aimFrom(spot, brush);
  if (!tile) return {};
  if (!first && (brush.kind === "in" || brush.kind === "out")) {
    notify(gettext("A door goes on one of the four marked squares, so that tiles meet."), "good");
  }
  const isRemoving = !!first && isPainted(tile, brush, first);
  const gesture = Symbol("stroke");

  /** @param {Target} target */
  const apply = (target) => {
    wetPaint.push(target);
    draft.change(
      ({ tiles }) => {
        const copy = tiles[draft.selected];
        if (!isRemoving) paint(copy, brush, target);
        else if (isPainted(copy, brush, target)) clear(copy, target);
      },
      { gesture },
    );
    show();
  };

  if (first) apply(first);
  return {
    drag(to) {
      const target = aimFrom(to, brush);
      if (target && isSweptUp(brush, target, to)) apply(target);
    },
    lift(to) {
      const [target, loose] = [aimFrom(to, brush), looseEscalator(selectedTile() ?? tile)];
      const isDrawnOut = brush.kind === "escalator" && same(loose?.at, first?.at);
      if (isDrawnOut && target && !same(target.at, first?.at)) apply(target);
    },
  };
}

/** @param {Context} ctx Adds what a designer must see and a player need not. */
function decorate(ctx) {
  const tile = selectedTile();
  if (!tile) return;
  /** @type {(at: Point, scale: number, draw: () => void) => void} */
  const on = (at, scale, draw) => {
    const [x, y] = middleOf(at).map((value) => value * SQUARE);
    placed(ctx, { x, y, scale }, draw);
  };
  for (let index = 0; index < TILE_SIDE; index++) {
    on([index, -1.05], 0.55, () => label(ctx, `${index}`, WHITE));
    on([-1.05, index], 0.55, () => label(ctx, `${index}`, WHITE));
  }
  for (const { kind, at, to, colour } of tile.features ?? []) {
    const isMisplaced = isBuilt(tile, { at }) || !includes(opening.doors, at);
    if (kind === "in") on(at, 0.9, () => label(ctx, IN, GOLD));
    if (kind === "out" && isMisplaced) on(at, 1, () => drawGlass(ctx, colour));
    if (kind === "escalator" && !to) on(at, 1, () => sprite(ctx, "stairs", { paint: GOLD }));
  }
  if (["in", "out"].includes(brushOf().kind)) markDoorPlaces(ctx);
  ctx.fillStyle = `${CYAN}66`;
  for (const target of wetPaint) ctx.fillRect(...boxOf(target));
}

/** @param {Context} ctx */
function markDoorPlaces(ctx) {
  placed(ctx, {}, () => {
    ctx.strokeStyle = "#0090ff";
    ctx.lineWidth = 0.8;
    ctx.setLineDash([2, 1.25]);
    for (const [x, y] of opening.doors) {
      ctx.strokeRect(x * SQUARE + 1.5, y * SQUARE + 1.5, SQUARE - 3, SQUARE - 3);
    }
  });
}

function show() {
  const tile = selectedTile();
  paper.hidden = !tile;
  if (tile) showTile(paper, tile, paper.clientWidth);
  if (!tile || isLaid(tile)) wetPaint = [];
  easel.redraw();
}

pictures.addEventListener("change", show);
palette.addEventListener("change", show);
new ResizeObserver(show).observe(paper);
