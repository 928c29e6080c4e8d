import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutLag } from "../../../frontend/static/frontend/js/maze/lag.js";

const step = (at, seat, lag_ms, ...more) => ({
  at,
  seat,
  changes: [{ type: "stepped", seat, lag_ms }, ...more],
});
const ENDED = { type: "ended" };
const outline = (events) => events.map(({ at, seat, changes }) => [at, seat, changes.length]);

test("a Sprint's round trips add up", () => {
  const events = [step(700, 0, 200), step(900, 0), step(1600, 0, 200), step(1800, 0, 0, ENDED)];
  assert.deepEqual(
    withoutLag(events).map(({ at }) => at),
    [500, 700, 1200, 1400],
  );
});

test("a far racer is seen ahead, and the race ends with the last by time", () => {
  const events = [step(500, 0), step(600, 1, 200), step(900, 0), step(1000, 1, 0, ENDED)];
  assert.deepEqual(outline(withoutLag(events)), [
    [400, 1, 1],
    [500, 0, 1],
    [800, 1, 1],
    [900, 0, 2],
  ]);
});
