import assert from "node:assert/strict";
import { test } from "node:test";
import {
  doneAt,
  follow,
  GLIDE_MS,
  laneCount,
} from "../../../frontend/static/frontend/js/show/track.js";

const racer = (id, done, place = null) => ({ id, done, place });

test("a class has a lane each, and a crowd shares at most twenty", () => {
  assert.deepEqual([0, 4, 30, 33, 200].map(laneCount), [1, 4, 30, 17, 20]);
});

test("a racer glides on from where they are shown, and can be overtaken on the way", () => {
  let runs = follow([], [racer(1, 0.4), racer(2, 0.2)], 0);
  runs = follow(runs, [racer(1, 0.5), racer(2, 0.8)], 1000);
  const leadAt = (now) => doneAt(runs[0], now) - doneAt(runs[1], now);
  assert.ok(leadAt(1100) > 0 && leadAt(1900) < 0);
  const shown = doneAt(runs[1], 1500);
  runs = follow(runs, [racer(1, 0.5), racer(2, 0.9)], 1500);
  assert.equal(doneAt(runs[1], 1500), shown);
  assert.equal(doneAt(runs[1], 1500 + GLIDE_MS), 0.9);
});

test("those who finish between two reports cross the line in the order of their places", () => {
  let runs = follow([], [racer(1, 0.9), racer(2, 0.1), racer(3, 0.5), racer(4, 0.9)], 0);
  runs = follow(runs, [racer(1, 1, 3), racer(2, 1, 1), racer(3, 1, 2), racer(4, 0.9)], 1000);
  runs = follow(runs, [racer(1, 1, 3), racer(2, 1, 1), racer(3, 1, 2), racer(4, 1, 4)], 1010);
  runs.sort((a, b) => a.until - b.until);
  assert.deepEqual(
    runs.map(({ id, slot }) => [id, slot]),
    [
      [2, 0],
      [3, 1],
      [1, 2],
      [4, 3],
    ],
  );
  assert.equal(new Set(runs.map(({ until }) => until)).size, 4);
});

test("after a reload, nobody runs their race again", () => {
  const [run] = follow([], [racer(1, 1, 1)], 5000);
  assert.deepEqual([doneAt(run, 5000), run.until < 0], [1, true]);
});
