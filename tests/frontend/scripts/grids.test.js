import assert from "node:assert/strict";
import { test } from "node:test";
import { paint, resize } from "../../../frontend/static/frontend/js/editor/layout/grid.js";
import {
  cellAt,
  openDirections,
  shortestWay,
  WALL,
} from "../../../frontend/static/frontend/js/maze/grid.js";
import {
  distance,
  includes,
  isDirection,
  same,
  step,
  wayTo,
} from "../../../frontend/static/frontend/js/play/grid.js";

test("north is up and east is right", () => {
  assert.deepEqual(step([5, 7], "north"), [5, 6]);
  assert.deepEqual(step([5, 7], "west"), [4, 7]);
  assert.deepEqual(step([5, 7], "east", 3), [8, 7]);
  assert.deepEqual(step([5, 7], "south", 2), [5, 9]);
});

test("only the four directions are directions", () => {
  assert.deepEqual(["west", "vortex", "toString"].filter(isDirection), ["west"]);
});

test("points are compared by value, and a missing one equals nothing", () => {
  assert.equal(same([1, 2], [1, 2]), true);
  assert.equal(same([1, 2], [1, 3]), false);
  assert.equal(same(null, null), false);
  assert.equal(
    includes(
      [
        [0, 2],
        [1, 2],
      ],
      [1, 2],
    ),
    true,
  );
  assert.equal(includes([[0, 2]], [1, 2]), false);
});

test("distance is as the crow flies", () => {
  assert.equal(distance([1, 2], [4, 6]), 5);
});

test("only a square in a straight line lies in a direction", () => {
  assert.equal(wayTo([2, 2], [2, -4]), "north");
  assert.equal(wayTo([2, 2], [9, 2]), "east");
  assert.equal(wayTo([2, 2], [3, 3]), undefined);
  assert.equal(wayTo([2, 2], [2, 2]), undefined);
});

const RING = ["0000", "0110", "0200"];

test("everything off a layout is wall", () => {
  assert.equal(cellAt(RING, [1, 2]), "2");
  assert.equal(cellAt(RING, [4, 0]), WALL);
  assert.deepEqual(openDirections(RING, [0, 0]), ["east", "south"]);
});

test("the way to the goal is the shorter of two", () => {
  assert.deepEqual(shortestWay(RING, [0, 0]), {
    directions: ["south", "south", "east"],
    squares: [
      [0, 0],
      [0, 1],
      [0, 2],
      [1, 2],
    ],
  });
});

test("there is no way to a goal that is walled off", () => {
  assert.equal(shortestWay(["0012"], [0, 0]), null);
});

function ringAfter(change, ...details) {
  const layout = { grid: RING, start: null };
  change(layout, ...details);
  return layout.grid;
}

test("painting changes one square, and a new goal replaces the old", () => {
  assert.deepEqual(ringAfter(paint, [2, 0], "wall"), ["0010", "0110", "0200"]);
  assert.deepEqual(ringAfter(paint, [2, 0], "goal"), ["0020", "0110", "0000"]);
});

test("a layout is cut to the east and south, and grows there by wall", () => {
  assert.deepEqual(ringAfter(resize, 2, 4), ["00", "01", "02", "11"]);
  assert.deepEqual(ringAfter(resize, 5, 1), ["00001"]);
});
