import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../../frontend/static/frontend/js/editor/draft.js";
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

/** Gives the browser's storage anew, and a way to open one stored drawing in it. */
function browser() {
  const stored = new Map();
  const value = {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
    removeItem: (key) => stored.delete(key),
  };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  return (revision = 1) => new Draft({ text: "" }, revision, "key");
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
