import assert from "node:assert/strict";
import { test } from "node:test";
import { stepped } from "../../../frontend/static/frontend/js/maze/state.js";
import { Tracer } from "../../../frontend/static/frontend/js/maze/tracer.js";
import { step } from "../../../frontend/static/frontend/js/play/grid.js";

// biome-ignore format: it is a picture
const GRID = [
  "00000",
  "10110",
  "10110",
  "11110",
  "02000",
];

/** A smiley at the top left, held by a finger. `walk` lets time pass, and lists the steps made. */
function begin(t, fields = {}) {
  let now = 0;
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => now);
  const state = { grid: GRID, status: "playing", ...fields };
  let runner = { position: [0, 0], steps: 0, trail: [] };
  const made = [];
  const move = (direction) => {
    made.push([direction, now]);
    runner = stepped(runner, step(runner.position, direction));
    tracer.follow(state, runner);
  };
  const tracer = new Tracer(move, () => {});
  tracer.follow(state, runner);
  tracer.grab([0, 0], 0);
  const drag = (...points) => {
    for (const point of points) tracer.drag(point);
  };
  const walk = (ms = 5000) => {
    for (const end = now + ms; now < end; t.mock.timers.tick(1)) now++;
    return made.map(([direction]) => direction[0]).join("");
  };
  return { tracer, state, drag, walk, made, move };
}

test("the smiley follows at effort's pace, and stops on the goal", (t) => {
  const { tracer, drag, walk, made } = begin(t);
  drag([4, 0], [4, 4], [0, 4]);
  tracer.release();
  assert.equal(walk(), "eeeesssswww");
  const gaps = made.map(([, at], index) => at - (made[index - 1]?.[1] ?? 0));
  assert.deepEqual(gaps, [450, 110, 110, 110, 190, 110, 110, 110, 190, 110, 110]);
});

test("a shaky finger that cuts corners costs no step", (t) => {
  const { drag, walk } = begin(t);
  drag([1, 0.6], [2, -0.5], [3.2, 0.2], [4.3, 1.2], [3.6, 3.2], [2.8, 4.3], [1, 4]);
  assert.equal(walk(), "eeeesssswww");
});

test("going back rubs out what is not walked yet, and walks back the rest", (t) => {
  const { drag, walk } = begin(t);
  drag([1, 0], [1, 2], [1, 0], [2, 0]);
  assert.equal(walk(), "ee");
  drag([1, 0]);
  assert.equal(walk(), "eew");
});

test("a finger dragged through the walls to the goal does not find the way", (t) => {
  const { drag, walk } = begin(t);
  drag([1, 0], [1, 4]);
  assert.equal(walk(), "ess");
});

test("only the route's end can be grabbed", (t) => {
  const { tracer, drag } = begin(t);
  drag([4, 0]);
  assert.deepEqual([tracer.grab([0, 0], 0.5), tracer.grab([4, 0.9], 0.5)], [false, true]);
});

test("nothing is drawn in a countdown", (t) => {
  const { drag, walk } = begin(t, { status: "countdown" });
  drag([4, 0]);
  assert.equal(walk(), "");
});

test("a key that leaves the route drops it", (t) => {
  const { drag, walk, move } = begin(t);
  drag([4, 0]);
  walk(450);
  move("south");
  assert.equal(walk(), "es");
});

test("a Sprint's next maze drops the route and the finger", (t) => {
  const { tracer, state, drag, walk } = begin(t, { round: 1 });
  drag([2, 0]);
  tracer.follow({ ...state, round: 2 }, { position: [1, 0], steps: 0, trail: [] });
  drag([4, 0]);
  assert.equal(walk(), "");
});
