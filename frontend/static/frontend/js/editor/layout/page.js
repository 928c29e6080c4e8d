/** The editor of a Maze layout. */

import { find } from "../../dom.js";
import { MazeCanvas } from "../../maze/draw.js";
import { GOAL, WALL } from "../../maze/grid.js";
import { same } from "../../play/grid.js";
import { watchChecks } from "../checks.js";
import { Easel } from "../easel.js";
import { brushes, chosen, palette, showHint } from "../palette.js";
import { ask, keepingUp } from "../server.js";
import { draft, opening, openWorkbench, urls } from "../workbench.js";
import { PATH, paint } from "./grid.js";
import { describeStart, drawStart, showLegend } from "./heat.js";
import "./settings.js";
import { Zoom } from "./zoom.js";

/** @import { Point } from "../../magic-maze/model/types.js" */
/** @import { Stroke } from "../easel.js" */
/** @import { Layout, Start } from "../types.js" */

/** @type {Record<string, string>} */
const CELLS = { wall: WALL, path: PATH, goal: GOAL, start: PATH };
const MAX_SPAN_WITH_FIGURES = 40;
const ZOOM_STEP = 1.5;

const paper = new MazeCanvas(find(document, "#paper", HTMLCanvasElement));
const heat = find(document, "#heat", HTMLInputElement);
const [zoomIn, zoomOut] = ["#zoom-in", "#zoom-out"].map((id) =>
  find(document, id, HTMLButtonElement),
);
/** @type {Start[]} As the server last worked them out. */
let starts = opening.picture.starts;

/** @returns {Layout} */
const layout = () => draft.value;
/** @param {Point} at */
const cellAt = ([x, y]) => layout().grid[y]?.[x];
const zoom = new Zoom(() => layout().grid);

/** @type {(spot: Point) => {at: Point} | null} */
function aim([x, y]) {
  /** @type {Point} */
  const at = [Math.floor(x), Math.floor(y)];
  return cellAt(at) && chosen("brush") !== "move" ? { at } : null;
}

/** @type {(spot: Point, erasing: boolean) => Stroke} */
function press(spot, erasing) {
  const brush = erasing ? "path" : chosen("brush");
  const [first, gesture] = [aim(spot)?.at, Symbol("stroke")];
  /** @type {(at: Point | undefined, tool: string) => void} */
  const apply = (at, tool) => at && draft.change((it) => paint(it, at, tool), { gesture });
  const cancel = () => draft.cancel(gesture);
  if (brush === "move") return { isPanning: true };
  // A tap on a wall removes it, but a line may well be drawn outwards from one.
  let isRemoving = brush === "wall" && !!first && cellAt(first) === WALL;
  apply(first, brush);
  // The goal and the start move by taps alone: dragged, they would dig a trail.
  if (brush === "goal" || brush === "start") return { cancel };
  return {
    cancel,
    drag(to) {
      const at = aim(to)?.at;
      isRemoving &&= same(at, first);
      if (at && cellAt(at) !== CELLS[brush]) apply(at, brush);
    },
    lift: () => isRemoving && apply(first, "path"),
  };
}

/** @param {Point} at */
function describe(at) {
  const brush = brushes.find(({ input }) =>
    same(at, layout().start) ? input.value === "start" : CELLS[input.value] === cellAt(at),
  );
  const start = heat.checked && cellAt(at) === PATH && starts.find((each) => same(each.at, at));
  return [brush?.label.textContent?.trim(), start && describeStart(start)]
    .filter(Boolean)
    .join(", ");
}

const easel = new Easel({
  size: () => ({ columns: layout().grid[0].length, rows: layout().grid.length, ...zoom.view }),
  reveal(at) {
    zoom.reveal(at);
    show();
  },
  moveView,
  aim,
  press,
  describe,
  decorate(ctx) {
    const { span, corner } = zoom.view;
    for (const start of heat.checked ? starts : []) {
      const isInView = start.at.every((n, axis) => n >= corner[axis] && n < corner[axis] + span);
      if (isInView && cellAt(start.at) === PATH && !same(start.at, layout().start)) {
        drawStart(ctx, start, layout().step_limit, span > MAX_SPAN_WITH_FIGURES);
      }
    }
  },
});

/** @type {Zoom["move"]} */
function moveView(...move) {
  zoom.move(...move);
  show();
}

function show() {
  const [{ grid, start }, { span, corner, isWhole, isClosest }] = [layout(), zoom.view];
  const [x, y] = corner.map((edge) => Math.max(0, edge));
  const shown = grid.slice(y, y + span).map((row) => row.slice(x, x + span));
  paper.show({ grid: shown, player: start ? [start[0] - x, start[1] - y] : undefined });
  [zoomIn.disabled, zoomOut.disabled] = [isClosest, isWhole];
  easel.redraw();
}

const survey = keepingUp(async () => {
  find(document, "#legend").hidden = !heat.checked;
  if (heat.checked) ({ starts } = await ask(urls.picture, { drawing: draft.json }));
  showLegend(starts, layout().step_limit);
  easel.redraw();
});

draft.addEventListener("change", () => {
  show();
  survey();
});
heat.addEventListener("change", survey);
zoomIn.addEventListener("click", () => moveView(ZOOM_STEP));
zoomOut.addEventListener("click", () => moveView(1 / ZOOM_STEP));

for (const { input, icon } of brushes.filter(({ input }) => input.value in CELLS)) {
  const player = input.value === "start" ? /** @type {Point} */ ([0, 0]) : undefined;
  new MazeCanvas(icon).show({ grid: [CELLS[input.value]], player });
}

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
