import assert from "node:assert/strict";
import { test } from "node:test";
import { choiceFor } from "../../../frontend/static/frontend/js/magic-maze/input/aiming.js";
import { Aims } from "../../../frontend/static/frontend/js/screen/aims.js";
import { mall } from "./mall.js";

const acts = (action, ...squares) =>
  squares.map((to) => ({ action, hero: "yellow", from: [0, 0], to }));
const slides = acts("east", [1, 0], [2, 0], [3, 0]);

test("a slide grows with the drag in any direction, and stops at the wall", () => {
  for (const [x, y] of [
    [1, 0],
    [-1, 0],
    [0, -1],
  ]) {
    const squares = [5, 25, 55, 85, 400].map((far) => choiceFor(slides, [x * far, y * far])?.to[0]);
    assert.deepEqual(squares, [undefined, 1, 2, 3, 3]);
  }
});

test("a drag picks the vortex that lies that way, however far apart they are", () => {
  const vortexes = acts("vortex", [1000, 2], [-3, 3], [-2, -9]);
  assert.deepEqual(choiceFor(vortexes, [60, 0]).to, [1000, 2]);
  assert.deepEqual(choiceFor(vortexes, [-50, 50]).to, [-3, 3]);
  assert.deepEqual(choiceFor(vortexes, [0, -60]).to, [-2, -9]);
});

test("the middle one of a row can be picked too", () => {
  const vortexes = acts("vortex", [4, 5], [5, 5], [20, 5]);
  const picked = [-80, 30, 80].map((x) => choiceFor(vortexes, [x, 0]).to[0]);
  assert.deepEqual(picked, [4, 5, 20]);
});

test("an aim shows until it is taken back, goes stale, or its hero is moved", () => {
  const aims = new Aims();
  const marks = (state, now = 0) => aims.marks(state, [{ name: "Ann" }], now);
  aims.set(0, slides[1], 0);
  const [{ at, name, choices }] = marks(mall());
  assert.deepEqual([at, name, choices.length], [[2, 0], "Ann", 3]);
  assert.deepEqual(marks(mall({ heroes: { yellow: [1, 0] } })), []);
  assert.deepEqual(marks(mall()), []);

  aims.set(0, slides[1], 0);
  assert.deepEqual(marks(mall(), 60_000), []);
  aims.set(0, slides[1], 0);
  aims.set(0, null, 0);
  assert.deepEqual(marks(mall()), []);
});
