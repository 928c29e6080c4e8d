/** A maze's size and step limit, and the button that makes a random one. */

import { find } from "../../dom.js";
import { wholeNumber } from "../palette.js";
import { ask, reporting } from "../server.js";
import { draft } from "../workbench.js";
import { resize } from "./grid.js";

const settings = find(document, "#settings");
const [width, height, stepLimit] = ["width", "height", "step_limit"].map((name) =>
  find(settings, `[name=${name}]`, HTMLInputElement),
);
const generate = find(settings, "#generate");

function show() {
  const { grid, step_limit } = draft.value;
  width.valueAsNumber = grid[0].length;
  height.valueAsNumber = grid.length;
  stepLimit.valueAsNumber = step_limit;
}

/** @type {(field: HTMLInputElement, was: number) => number} Too little is a slip, not a wish. */
const entered = (field, was) =>
  field.valueAsNumber >= Number(field.min) ? wholeNumber(field) : was;

draft.addEventListener("change", show);
settings.addEventListener("change", () => {
  draft.change((layout) => {
    resize(layout, entered(width, layout.grid[0].length), entered(height, layout.grid.length));
    layout.step_limit = entered(stepLimit, layout.step_limit);
  });
  show();
});
generate.addEventListener(
  "click",
  reporting(async () => {
    const { drawing } = await ask(generate.dataset.url ?? "", { drawing: draft.json });
    draft.change((layout) => Object.assign(layout, { grid: drawing.grid, start: drawing.start }));
    find(document, "#easel").scrollIntoView({ block: "nearest" });
  }),
);
