/** The pictures of the Maze's rules page: one example run, at several moments. */

import { find } from "../dom.js";
import { drawMaze, RIVAL_COLOURS, SIDE } from "../maze/draw.js";
import { shortestWay } from "../maze/grid.js";
import { Surface } from "../play/surface.js";

/** @import {Scene} from "../maze/draw.js" */

const { grid, start } = JSON.parse(find(document, "[data-example]").dataset.example ?? "");
const way = shortestWay(grid, start)?.squares ?? [];
const par = way.length - 1;

/** @type {Record<string, Scene>} */
const SCENES = {
  run: { grid, player: way[7], steps: 7, trail: way.slice(0, 8) },
  par: { grid, player: start, paths: [{ squares: way, colour: "#008000" }] },
  won: { grid, player: way[par], steps: par, result: "won" },
  lost: { grid, player: way[par - 3], steps: 21, result: "lost" },
  race: {
    grid,
    player: way[9],
    steps: 9,
    rivals: [
      { at: way[4], name: "Ada", colour: RIVAL_COLOURS[0] },
      { at: way[13], name: "Bo", colour: RIVAL_COLOURS[1] },
    ],
  },
};

for (const [name, scene] of Object.entries(SCENES)) {
  const canvas = find(document, `[data-scene="${name}"]`, HTMLCanvasElement);
  // Still pictures: a pulse beside the text would only distract.
  /** @type {import("../play/surface.js").Draw} */
  const draw = (ctx, { ratio }) => {
    drawMaze(ctx, { ratio, now: 0 }, scene);
    return false;
  };
  new Surface(canvas, draw, { logicalWidth: SIDE });
}
