/** The editor of a Maze layout. */

import { find } from "../../dom.js";
import { MazeCanvas } from "../../maze/draw.js";
import { GOAL, WALL } from "../../maze/grid.js";
import { same } from "../../play/grid.js";
import { watchChecks } from "../checks.js";
import { Easel } from "../easel.js";
import { brushes, chosen, palette, showHint, wholeNumber } from "../palette.js";
import { ask, keepingUp, reporting } from "../server.js";
import { draft, opening, openWorkbench, urls } from "../workbench.js";
import { PATH, painted, resized } from "./grid.js";
import { describeStart, drawStart, showLegend } from "./heat.js";
import { onZoom, reveal, viewOf } from "./zoom.js";

/** @import { Point } from "../../magic-maze/model/types.js" */
/** @import { Stroke } from "../easel.js" */
/** @import { Layout, Start } from "../types.js" */

/** @type {Record<string, string>} */
const CELLS = { wall: WALL, path: PATH, goal: GOAL };

const MAX_SPAN_WITH_FIGURES = 40;

const paper = new MazeCanvas(find(document, "#paper", HTMLCanvasElement));
const [width, height, stepLimit] = ["width", "height", "step_limit"].map((name) =>
  find(palette, `[name=${name}]`, HTMLInputElement),
);
/** @type {Start[]} As the server last worked them out. */
let starts = opening.picture.starts;

/** @returns {Layout} */
const layout = () => draft.value;
/** @param {Point} at */
const cellAt = ([x, y]) => layout().grid[y]?.[x];

/** @type {(spot: Point) => {at: Point} | null} */
function aim([x, y]) {
  /** @type {Point} */
  const at = [Math.floor(x), Math.floor(y)];
  return cellAt(at) ? { at } : null;
}

/** @type {(spot: Point, erasing: boolean) => Stroke} */
function press(spot, erasing) {
  const [first, brush] = [aim(spot), CELLS[chosen("brush")]];
  const isRemoving = brush === WALL && first && cellAt(first.at) === WALL;
  const cell = erasing || isRemoving ? PATH : brush;
  const gesture = Symbol("stroke");
  /** @param {Point} to */
  const drag = (to) => {
    const target = aim(to);
    if (!target || cellAt(target.at) === cell) return;
    const grid = painted(layout().grid, target.at, cell);
    draft.change((drawing) => Object.assign(drawing, { grid }), { gesture });
  };
  // The goal moves by clicks alone: dragged, it would dig a trail.
  drag(spot);
  return cell === GOAL ? {} : { drag };
}

/** @param {Point} at */
function describe(at) {
  const brush = brushes.find(({ input }) => CELLS[input.value] === cellAt(at));
  const start = cellAt(at) === PATH && starts.find((each) => same(each.at, at));
  return [brush?.label.textContent?.trim(), start && describeStart(start)]
    .filter(Boolean)
    .join(", ");
}

const easel = new Easel({
  size() {
    const [columns, rows] = [layout().grid[0].length, layout().grid.length];
    return { columns, rows, ...viewOf(layout().grid) };
  },
  reveal(at) {
    reveal(layout().grid, at);
    showGrid();
  },
  aim,
  press,
  describe,
  decorate(ctx) {
    if (!chosen("heat")) return;
    const { span, corner } = viewOf(layout().grid);
    for (const start of starts) {
      const isInView = start.at.every((n, axis) => n >= corner[axis] && n < corner[axis] + span);
      if (isInView && cellAt(start.at) === PATH) {
        drawStart(ctx, start, layout().step_limit, span > MAX_SPAN_WITH_FIGURES);
      }
    }
  },
});

const survey = keepingUp(async () => {
  ({ starts } = await ask(urls.picture, { drawing: draft.json }));
  showLegend(starts, layout().step_limit);
  easel.redraw();
});

function show() {
  const { grid, step_limit } = layout();
  width.valueAsNumber = grid[0].length;
  height.valueAsNumber = grid.length;
  stepLimit.valueAsNumber = step_limit;
  showGrid();
}

function showGrid() {
  paper.show({ grid: viewOf(layout().grid).shown });
  easel.redraw();
}

/** @type {(field: HTMLInputElement, was: number) => number} Too little is a slip, not a wish. */
const entered = (field, was) =>
  field.valueAsNumber >= Number(field.min) ? wholeNumber(field) : was;

draft.addEventListener("change", () => {
  show();
  survey();
});

palette.addEventListener("change", () => {
  const was = layout();
  const grid = resized(
    was.grid,
    entered(width, was.grid[0].length),
    entered(height, was.grid.length),
  );
  const step_limit = entered(stepLimit, was.step_limit);
  draft.change((drawing) => Object.assign(drawing, { grid, step_limit }));
  show();
});
onZoom(showGrid);

const generate = find(palette, "#generate");
generate.addEventListener(
  "click",
  reporting(async () => {
    const { drawing } = await ask(generate.dataset.url ?? "", { drawing: draft.json });
    draft.change((old) => Object.assign(old, { grid: drawing.grid }));
  }),
);

for (const { input, icon } of brushes) new MazeCanvas(icon).show({ grid: [CELLS[input.value]] });

watchChecks(
  (problems) => {
    easel.faults = problems.flatMap(({ square }) => (square ? [square] : []));
    easel.redraw();
  },
  ({ square }) => easel.visit(square),
);
openWorkbench();
if (!layout().grid.some((row) => row.includes(GOAL))) {
  find(palette, "[value=goal]", HTMLInputElement).checked = true;
  showHint();
}
