/** The set's ruleset, and the selected tile's name, colour, level and start mark. */

import { find } from "../../dom.js";
import { bindName, draft } from "../workbench.js";
import { selectedTile } from "./painting.js";
import { pictures } from "./pictures.js";
import { removeFeatures } from "./plan.js";

/** @import { Tile } from "../types.js" */

const [ruleset, colour, level] = ["#ruleset", "#tile-colour", "#tile-level"].map((id) =>
  find(document, id, HTMLSelectElement),
);
const start = find(document, "#tile-start", HTMLInputElement);

/**
 * Gives a drop-down these choices, and hides it if there is none to make.
 * @param {HTMLSelectElement} select
 * @param {number[]} numbers
 * @param {number} [preferred]
 */
export function offerNumbers(select, numbers, preferred = numbers[0]) {
  select.closest("label")?.toggleAttribute("hidden", numbers.length < 2);
  if (`${[...select.options].map(({ value }) => value)}` === `${numbers}`) return;
  const options = numbers.map(
    (each) => new Option(`${each}`, `${each}`, false, each === preferred),
  );
  select.replaceChildren(...options);
}

/** @type {(field: HTMLElement, edit: (tile: Tile, all: Tile[]) => void) => void} */
function onChange(field, edit) {
  field.addEventListener("change", () =>
    draft.change(({ tiles }) => edit(tiles[draft.selected], tiles)),
  );
}

onChange(colour, (tile) => Object.assign(tile, { colour: colour.value || undefined }));
onChange(level, (tile) => Object.assign(tile, { level: Number(level.value) }));
onChange(start, (tile, all) => {
  tile.start = undefined;
  if (!start.checked) return;
  for (const each of all) each.start = each === tile || undefined;
  removeFeatures(tile, ({ kind }) => kind === "in");
});
ruleset.addEventListener("change", () =>
  draft.change((drawing) => Object.assign(drawing, { ruleset: ruleset.value })),
);
bindName(
  find(document, "#tile-name", HTMLInputElement),
  () => selectedTile()?.id ?? "",
  ({ tiles }, id) => Object.assign(tiles[draft.selected], { id }),
);

pictures.addEventListener("change", () => {
  const tile = selectedTile();
  find(document, "#tile-fields", HTMLFieldSetElement).disabled = !tile;
  offerNumbers(level, pictures.rules.levels);
  ruleset.value = draft.value.ruleset;
  colour.value = tile?.colour ?? "";
  level.value = `${tile?.level ?? 1}`;
  start.checked = !!tile?.start;
});
