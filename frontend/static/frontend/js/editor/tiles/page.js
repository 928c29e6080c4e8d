/** The editor of a tile set. */

import { watchChecks } from "../checks.js";
import { draft, openWorkbench } from "../workbench.js";
import "./bots.js";
import { easel, selectedTile } from "./painting.js";
import { pictures } from "./pictures.js";
import { markProblems } from "./shelf.js";

/** @import { Problem, Tile } from "../types.js" */

/** @type {Problem[]} */
let problems = [];

function markSquares() {
  const id = selectedTile()?.id;
  easel.faults = problems.flatMap(({ tile, square }) => (tile === id && square ? [square] : []));
  easel.redraw();
}

watchChecks(
  (found) => {
    problems = found;
    markProblems(found);
    markSquares();
  },
  ({ tile, square }) => {
    const index = /** @type {Tile[]} */ (draft.value.tiles).findIndex(({ id }) => id === tile);
    if (index >= 0) draft.select(index);
    easel.visit(square);
  },
);
pictures.addEventListener("change", markSquares);
openWorkbench();
