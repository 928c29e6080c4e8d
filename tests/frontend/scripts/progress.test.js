import assert from "node:assert/strict";
import { test } from "node:test";
import { openGoalsOf } from "../../../frontend/static/frontend/js/magic-maze/model/board.js";
import { progressOf } from "../../../frontend/static/frontend/js/magic-maze/model/progress.js";
import { mall } from "./mall.js";

const COLOURS = ["yellow", "orange", "green", "purple"];
const OWN = { wants: Object.fromEntries(COLOURS.map((colour) => [colour, colour])) };
const OTHERS = { ...OWN, other_colours: true };
const row = (kind) => COLOURS.slice(0, 3).map((colour) => ({ kind, colour }));
const progress = (fields) => COLOURS.map((slot) => progressOf(mall(fields), slot)).join(" ");

test("an item is done when it is taken, or while its hero stands on it", () => {
  const fields = { squares: row("item"), rules: OWN, taken: ["green"] };
  assert.equal(progress(fields), "done found done hidden");
});

test("where heroes take other colours, a hero on their own item counts for nothing", () => {
  const fields = { squares: row("item"), rules: OTHERS, heroes: { purple: [1, 0] } };
  assert.equal(progress(fields), "found done found hidden");
});

test("an exit that has served is done, and is nobody's goal", () => {
  const fields = { squares: row("exit"), rules: OTHERS, alarm: true, spent: [[1, 0]] };
  assert.equal(progress(fields), "found done found hidden");
  assert.deepEqual(
    openGoalsOf(mall(fields), "yellow").map(({ colour }) => colour),
    ["green"],
  );
});
