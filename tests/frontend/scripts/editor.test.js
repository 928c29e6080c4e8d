import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../../frontend/static/frontend/js/editor/draft.js";
import { paint, resize } from "../../../frontend/static/frontend/js/editor/layout/grid.js";
import { Zoom } from "../../../frontend/static/frontend/js/editor/layout/zoom.js";
import {
  build,
  clear,
  featuresAt,
  isBuilt,
  makeSolid,
  OPEN_FLOOR,
} from "../../../frontend/static/frontend/js/editor/tiles/plan.js";

const tile = (...features) => ({ plan: [...OPEN_FLOOR], features });

test("a wall is the same wall from either side", () => {
  const drawn = tile();
  build(drawn, { at: [0, 0], side: "east" }, true);
  assert.equal(drawn.plan[0], ".|. . .");
  assert.equal(isBuilt(drawn, { at: [1, 0], side: "west" }), true);
  clear(drawn, { at: [1, 0], side: "west" });
  assert.deepEqual(drawn, tile());
});

test("walls in a row are joined by a corner", () => {
  const drawn = tile();
  for (const x of [0, 1, 3]) build(drawn, { at: [x, 0], side: "south" }, true);
  assert.equal(drawn.plan[1], "-+-   -");
});

test("a square is at twice its coordinates in the plan", () => {
  const drawn = tile();
  build(drawn, { at: [2, 3] }, true);
  assert.deepEqual(drawn.plan.slice(5), ["       ", ". . # ."]);
});

test("no wall is built on a tile's rim", () => {
  const drawn = tile();
  build(drawn, { at: [3, 0], side: "east" }, true);
  assert.deepEqual(drawn, tile());
});

test("an escalator is found at both ends, and a gate only on its edge", () => {
  const escalator = { kind: "escalator", at: [0, 0], to: [2, 1] };
  const gate = { kind: "gate", at: [0, 0], side: "east" };
  const found = (target) => featuresAt(tile(escalator, gate), target);
  assert.deepEqual(found({ at: [0, 0] }), [escalator]);
  assert.deepEqual(found({ at: [2, 1] }), [escalator]);
  assert.deepEqual(found({ at: [1, 0], side: "west" }), [gate]);
  assert.deepEqual(found({ at: [0, 0], side: "south" }), []);
});

test("a square made solid loses all but a neighbour's timer wall", () => {
  const kept = { kind: "timer_wall", at: [2, 1], side: "west" };
  const drawn = tile(
    { kind: "item", at: [1, 1] },
    { kind: "gate", at: [0, 1], side: "east" },
    { kind: "timer_wall", at: [1, 1], side: "north" },
    kept,
  );
  makeSolid(drawn, [1, 1]);
  assert.deepEqual([drawn.plan[2], drawn.features], [". # . .", [kept]]);
});

function giveStorage(name) {
  const value = Object.create({
    getItem: (key) => value[key] ?? null,
    setItem: (key, text) => Object.assign(value, { [key]: text }),
    removeItem: (key) => delete value[key],
  });
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

/** Gives the browser's storage anew, and a way to open one stored drawing in it. */
function browser() {
  giveStorage("localStorage");
  giveStorage("sessionStorage");
  return (revision = 1, design = "key") => new Draft({ text: "" }, revision, design);
}

const type = (draft, letter, gesture) =>
  draft.change(
    (drawing) => {
      drawing.text += letter;
    },
    { gesture },
  );

test("one stroke is undone and redone as one", () => {
  const draft = browser()();
  type(draft, "a", "first");
  type(draft, "b", "second");
  type(draft, "c", "second");
  draft.undo();
  assert.equal(draft.value.text, "a");
  draft.redo();
  assert.equal(draft.value.text, "abc");
});

test("the last 500 changes can be undone", () => {
  const draft = browser()();
  for (const letter of "a".repeat(502)) type(draft, letter);
  while (draft.canUndo) draft.undo();
  assert.equal(draft.value.text, "aa");
});

test("a new change drops what was undone, unless it changes nothing", () => {
  const draft = browser()();
  type(draft, "a");
  draft.undo();
  type(draft, "");
  assert.deepEqual([draft.canUndo, draft.canRedo, draft.isSaved], [false, true, true]);
  type(draft, "b");
  assert.deepEqual([draft.canUndo, draft.canRedo, draft.isSaved], [true, false, false]);
});

test("unsaved work comes back with the revision that it was begun from", () => {
  const open = browser();
  type(open(1), "a");
  const later = open(2);
  assert.deepEqual([later.recover(), later.value.text, later.revision], [true, "a", 1]);
});

test("saved work leaves nothing to bring back", () => {
  const open = browser();
  const draft = open();
  type(draft, "a");
  draft.markSaved(draft.json, 2);
  assert.equal(open().recover(), false);
});

const recovered = (draft) => draft.recover() && draft.value.text;

test("one tab never wipes another's drawing, and a reload finds its own", () => {
  const open = browser();
  const [first, second, third] = [open(), open(), open()];
  type(first, "a");
  const ownTab = { ...sessionStorage };
  type(second, "b");
  type(third, "c");
  third.markSaved(third.json, 2);
  Object.assign(sessionStorage, ownTab);
  assert.equal(recovered(open()), "a");
  const kept = Object.values(localStorage).map((text) => JSON.parse(JSON.parse(text).json).text);
  assert.deepEqual(kept.sort(), ["a", "b"]);
});

test("a tab that is still open keeps its drawing when a new one drops its copy", () => {
  const open = browser();
  const [first, second] = [open(), open()];
  type(first, "a");
  assert.equal(recovered(second), "a");
  second.undo();
  first.renewBackup();
  assert.equal(recovered(open()), "a");
});

test("a kept drawing turns up in no other design", () => {
  const open = browser();
  type(open(1, "maze:12"), "a");
  assert.equal(open(1, "maze:1").recover(), false);
});

test("what Undo shows after a merge is what the next save stores, and it says so", () => {
  const draft = browser()(1);
  let told = 0;
  draft.addEventListener("unmerge", () => told++);
  type(draft, "a");
  draft.adoptMerge({ text: "ab" }, 3);
  draft.undo();
  draft.undo();
  assert.deepEqual([draft.value.text, draft.revision, draft.isSaved, told], ["", 3, false, 1]);
});

test("a version loaded in an old tab replaces the newest, though it looks the same", () => {
  const draft = browser()(1);
  draft.load({ text: "" }, 2);
  assert.deepEqual([draft.revision, draft.isSaved], [2, false]);
});

test("a cancelled stroke leaves no trace, and spares the one before", () => {
  const draft = browser()();
  type(draft, "a", "first");
  draft.cancel("painted nothing");
  type(draft, "b", "second");
  draft.cancel("second");
  assert.deepEqual([draft.value.text, draft.canRedo], ["a", false]);
});

test("walls spare the goal and the start, which only their own brushes move", () => {
  const layout = { grid: ["1002"], start: null };
  paint(layout, [0, 0], "start");
  for (const x of [0, 1, 2, 3]) paint(layout, [x, 0], "wall");
  assert.deepEqual(layout, { grid: ["0112"], start: [0, 0] });
  paint(layout, [0, 0], "start");
  paint(layout, [1, 0], "goal");
  assert.deepEqual(layout, { grid: ["0210"], start: null });
});

test("a start that is cut off is gone", () => {
  const layout = { grid: ["2000"], start: [3, 0] };
  resize(layout, 3, 2);
  assert.deepEqual(layout, { grid: ["200", "111"], start: null });
});

test("zooming keeps the square under the fingers, and the view within the maze", () => {
  const zoom = new Zoom(() => Array(40).fill("0".repeat(40)));
  zoom.move(4, [0.5, 1]);
  assert.deepEqual([zoom.view.span, zoom.view.corner], [10, [15, 30]]);
  zoom.move(1, [0.5, 0.5], [1, 0]);
  assert.deepEqual(zoom.view.corner, [10, 30]);
  zoom.reveal([25, 2]);
  assert.deepEqual(zoom.view.corner, [16, 2]);
  zoom.move(0.01);
  assert.deepEqual([zoom.view.isWhole, zoom.view.corner], [true, [0, 0]]);
});
