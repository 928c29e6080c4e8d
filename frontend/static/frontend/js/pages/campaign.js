/** The pictures of the campaign's map. */

import { paintEmblem, paintRule } from "../magic-maze/level-pictures.js";
import { paintMarkup } from "../magic-maze/pictures.js";

paintMarkup(document);
for (const canvas of document.querySelectorAll("canvas")) {
  const { emblem, rule } = canvas.dataset;
  if (emblem) paintEmblem(canvas, Number(emblem));
  if (rule) paintRule(canvas, Number(rule));
}
