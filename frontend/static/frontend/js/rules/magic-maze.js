/** The pictures of Magic Maze's rules page. */

import { BoardView } from "../magic-maze/board-view.js";
import { paintMarkup } from "../magic-maze/pictures.js";

paintMarkup(document);
for (const canvas of document.querySelectorAll("canvas")) {
  if (canvas.dataset.mall) new BoardView(canvas).show(JSON.parse(canvas.dataset.mall));
}
