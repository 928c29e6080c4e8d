import assert from "node:assert/strict";
import { test } from "node:test";
import { ServerClock } from "../../../frontend/static/frontend/js/live/server-clock.js";
import {
  afterTimeSquare,
  elapsedMs,
  formatClock,
  remainingMs,
} from "../../../frontend/static/frontend/js/magic-maze/model/clock.js";

const MINUTE = {
  starts_at: 3000,
  ends_at: 63_000,
  ended_at: null,
  paused_at: null,
  paused_ms: 0,
  clock_ms: 60_000,
};

test("the match clock stands still in the countdown and after the end", () => {
  assert.equal(remainingMs(MINUTE, 1000), 60_000);
  assert.equal(remainingMs(MINUTE, 13_000), 50_000);
  assert.equal(elapsedMs({ ...MINUTE, ended_at: 8000 }, 50_000), 5000);
});

test("a pause stops the clock, and is not counted afterwards", () => {
  assert.equal(remainingMs({ ...MINUTE, paused_at: 13_000 }, 40_000), 50_000);
  const resumed = { ...MINUTE, ends_at: 90_000, paused_ms: 27_000 };
  assert.deepEqual([remainingMs(resumed, 41_000), elapsedMs(resumed, 41_000)], [49_000, 11_000]);
});

test("the match clock stops at zero", () => {
  assert.equal(remainingMs(MINUTE, 99_000), 0);
});

test("a match with no clock has no time left to show", () => {
  const endless = { ...MINUTE, ends_at: null, clock_ms: null };
  assert.deepEqual([remainingMs(endless, 0), afterTimeSquare(endless, 0)], [null, null]);
});

test("a time square adds its bonus, or turns the hourglass over", () => {
  const after = (rules) => afterTimeSquare({ ...MINUTE, rules }, 13_000);
  assert.equal(after({ time_square: "bonus", time_bonus_ms: 30_000 }), 80_000);
  assert.equal(after({ time_square: "flip" }), 10_000);
});

test("the clock reads 0:00 only when the time is gone", () => {
  assert.deepEqual([-2000, 0, 1, 59_001, 605_000].map(formatClock), [
    "0:00",
    "0:00",
    "0:01",
    "1:00",
    "10:05",
  ]);
});

/** A clock that has read the server's 5000 when the device's timer showed 100. */
function setClock(t, rtt = null) {
  const device = { now: 100 };
  t.mock.method(performance, "now", () => device.now);
  const clock = new ServerClock();
  clock.read(5000, rtt);
  return { clock, device };
}

test("the server's time is its reading plus half the round trip, and runs on", (t) => {
  const { clock, device } = setClock(t, 80);
  device.now += 1000;
  assert.equal(clock.now(), 6040);
});

test("a very slow answer adds at most 300 ms", (t) => {
  assert.equal(setClock(t, 4000).clock.now(), 5300);
});

test("a small error is made up by a quarter at each reading", (t) => {
  const { clock } = setClock(t);
  clock.read(5400, null);
  assert.equal(clock.now(), 5100);
});

test("after the device has slept, the server's time is taken at once", (t) => {
  const { clock } = setClock(t);
  clock.read(5401, null);
  assert.equal(clock.now(), 5401);
});

test("a frame that was held up turns the clock back by at most 100 ms", (t) => {
  const { clock } = setClock(t);
  clock.read(1000, null);
  assert.equal(clock.now(), 4900);
});
