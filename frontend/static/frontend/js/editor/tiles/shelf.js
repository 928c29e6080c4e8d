/** The row of tiles: choosing one, and adding, duplicating, reordering and deleting them. */

import { element, find } from "../../dom.js";
import { format, gettext, ngettext } from "../../i18n.js";
import { draft, opening } from "../workbench.js";
import { pictures, showTile } from "./pictures.js";
import { OPEN_FLOOR } from "./plan.js";
import { brushOf } from "./toolbox.js";

/** @import { Problem, Tile } from "../types.js" */

const THUMBNAIL_PX = 76;
const MAX_STEM_LENGTH = 36;

const list = find(document, "#tiles");
/** @type {Problem[]} */
let problems = [];
let lastSelected = 0;
/** @type {number | null} */
let dragged = null;

/** @returns {Tile[]} */
const tiles = () => draft.value.tiles;

/** @param {Problem[]} found */
export function markProblems(found) {
  problems = found;
  show();
}

/** @param {string} like */
function freeName(like) {
  const stem = [...like.replace(/-\d+$/, "")].slice(0, MAX_STEM_LENGTH).join("");
  for (let number = 2; ; number++) {
    if (!tiles().some(({ id }) => id === `${stem}-${number}`)) return `${stem}-${number}`;
  }
}

/** @param {Tile} tile Goes after the selected one. */
function insert(tile) {
  const index = Math.min(draft.selected + 1, tiles().length);
  draft.change((drawing) => drawing.tiles.splice(index, 0, tile), { select: index });
}

/** @type {(from: number, to: number) => void} */
function move(from, to) {
  draft.change(({ tiles: all }) => all.splice(to, 0, ...all.splice(from, 1)), { select: to });
}

/** @type {Record<string, {isPossible: () => boolean, run: () => void}>} */
const COMMANDS = {
  add: {
    isPossible: () => tiles().length < opening.maxTiles,
    run: () =>
      insert({
        id: freeName(gettext("tile")),
        colour: pictures.rules.door_colour === "tile" ? brushOf("item").colour : undefined,
        plan: OPEN_FLOOR,
        features: [{ kind: "in", at: opening.doors[2] }],
      }),
  },
  duplicate: {
    isPossible: () => tiles().length > 0 && tiles().length < opening.maxTiles,
    run() {
      const tile = tiles()[draft.selected];
      insert({ ...tile, id: freeName(tile.id), start: undefined });
    },
  },
  earlier: {
    isPossible: () => draft.selected > 0,
    run: () => move(draft.selected, draft.selected - 1),
  },
  later: {
    isPossible: () => draft.selected < tiles().length - 1,
    run: () => move(draft.selected, draft.selected + 1),
  },
  remove: {
    isPossible: () => tiles().length > 0,
    run() {
      const select = Math.max(0, Math.min(draft.selected, tiles().length - 2));
      draft.change((drawing) => drawing.tiles.splice(draft.selected, 1), { select });
    },
  },
};

/** @param {number} index */
function addSlot(index) {
  const parts = [element("canvas"), element("span"), element("b")];
  const button = element("button", { type: "button" }, ...parts);
  const slot = list.appendChild(element("li", { draggable: "true" }, button));
  button.addEventListener("click", () => draft.select(index));
  slot.addEventListener("dragstart", () => {
    dragged = index;
  });
  slot.addEventListener("dragend", () => {
    dragged = null;
  });
  slot.addEventListener("dragover", (event) => dragged !== null && event.preventDefault());
  slot.addEventListener("drop", () => dragged !== null && move(dragged, index));
  return slot;
}

function show() {
  while (list.children.length > tiles().length) list.lastChild?.remove();
  for (const [index, tile] of tiles().entries()) {
    const button = find(list.children[index] ?? addSlot(index), "button");
    const count = problems.filter((problem) => problem.tile === tile.id).length;
    const faulty = ngettext("%(id)s, %(count)s problem", "%(id)s, %(count)s problems", count);
    button.ariaCurrent = `${index === draft.selected}`;
    button.title = button.ariaLabel = count ? format(faulty, { id: tile.id, count }) : tile.id;
    find(button, "span").textContent = tile.id;
    Object.assign(find(button, "b"), { textContent: count, hidden: !count });
    showTile(find(button, "canvas", HTMLCanvasElement), tile, THUMBNAIL_PX);
  }
  for (const [name, { isPossible }] of Object.entries(COMMANDS)) {
    find(document, `[data-tile=${name}]`, HTMLButtonElement).disabled = !isPossible();
  }
  if (lastSelected !== draft.selected) {
    list.children[draft.selected]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  lastSelected = draft.selected;
}

for (const [name, { run }] of Object.entries(COMMANDS)) {
  find(document, `[data-tile=${name}]`).addEventListener("click", run);
}
pictures.addEventListener("change", show);
