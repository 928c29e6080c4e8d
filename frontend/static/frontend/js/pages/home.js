/** The home page: two pictures, drawn by the games' own renderers, and who is playing. */

import { find } from "../dom.js";
import { LiveRegions } from "../live/regions.js";
import { BoardView } from "../magic-maze/board-view.js";
import { MazeCanvas } from "../maze/draw.js";
import { shortestWay } from "../maze/grid.js";

const STEPS_SHOWN = 11;

const mall = find(document, "#mall-picture", HTMLCanvasElement);
new BoardView(mall).show(JSON.parse(mall.dataset.state ?? ""), { animate: false });

const maze = find(document, "#maze-picture", HTMLCanvasElement);
const { grid, start } = JSON.parse(maze.dataset.example ?? "");
const trail = (shortestWay(grid, start)?.squares ?? []).slice(0, STEPS_SHOWN + 1);
new MazeCanvas(maze).show({ grid, player: trail.at(-1), trail });

new LiveRegions(1000, undefined, { url: "/now/" });
