import assert from "node:assert/strict";
import { test } from "node:test";
import {
  closeUp,
  needsCloseUp,
  WINDOW,
} from "../../../frontend/static/frontend/js/maze/close-up.js";
import { ghostAt, splitsOf } from "../../../frontend/static/frontend/js/maze/pacer.js";
import { reduce } from "../../../frontend/static/frontend/js/maze/state.js";

const runner = { position: [3, 0], steps: 21, trail: [[2, 0]], time_ms: null, assisted: true };
const sprint = { grid: ["0002"], start: [0, 0], round: 1, splits: [], runners: [runner] };
const after = (change) => reduce(sprint, { at: 1, changes: [change] });

test("a new maze, like a step too many, puts the runner on the start with no steps", () => {
  const dealt = { type: "maze_dealt", round: 2, split_ms: 900, grid: ["200"], start: [2, 0] };
  const begun = (position) => [{ ...runner, position, steps: 0, trail: [] }];
  assert.deepEqual(after({ type: "sent_back" }).runners, begun([0, 0]));
  assert.deepEqual(after(dealt).runners, begun([2, 0]));
  assert.deepEqual(splitsOf(after(dealt), [1000]), [{ ms: 900, behind: -100 }]);
  assert.deepEqual(sprint.splits, []);
});

test("a ghost is where it was at that time, and unseen in another maze", () => {
  const ghost = {
    steps: [
      [0, 1, "a"],
      [100, 1, "b"],
      [200, 2, "c"],
    ],
  };
  const seen = [-5, 99, 100, 200].map((ms) => ghostAt(ghost, sprint, ms));
  assert.deepEqual(seen, ["a", "a", "b", undefined]);
});

test("a close-up keeps the player on their own square, anywhere in the maze", () => {
  for (const [x, y] of [
    [0, 0],
    [20, 9],
    [100, 16],
    [95, 3],
  ]) {
    const grid = Array.from({ length: 17 }, (_, row) =>
      "0".repeat(101).replace(/./g, (_c, at) => (at === x && row === y ? "P" : "0")),
    );
    const near = closeUp({
      grid,
      player: [x, y],
      trail: [
        [x, y],
        [50, 8],
      ],
    });
    assert.deepEqual([near.grid.length, near.grid[0].length], [WINDOW, WINDOW]);
    assert.equal(near.grid[near.player[1]][near.player[0]], "P");
    assert.deepEqual(near.trail, [near.player]);
    assert.ok(needsCloseUp(grid, 560));
  }
});
