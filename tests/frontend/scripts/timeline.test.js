import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../../../frontend/static/frontend/js/replay/timeline.js";

const EVENTS = [
  { at: 10, kind: "joined" },
  { at: 3000, kind: "started" },
  { at: 3500, kind: "a" },
  { at: 3500, kind: "b" },
  { at: 5000, kind: "ended" },
];

/** Its state is the kind of the last event. */
const replay = (events = EVENTS) => new Timeline("new", events, (_, { kind }) => kind);
const place = ({ state, time, isAtEnd }) => [state, time, isAtEnd];

test("a replay begins after the countdown", () => {
  assert.deepEqual(place(replay()), ["started", 0, false]);
  assert.equal(replay().length, 2000);
});

test("each state is built on the one before", () => {
  const timeline = new Timeline(0, EVENTS, (count) => count + 1);
  timeline.seek(2000);
  assert.equal(timeline.state, 5);
});

test("seeking shows all that has happened by then, and stops at either end", () => {
  const timeline = replay();
  for (const [time, expected] of [
    [499, ["started", 499, false]],
    [500, ["b", 500, false]],
    [9000, ["ended", 2000, true]],
    [-9000, ["started", 0, false]],
  ]) {
    timeline.seek(time);
    assert.deepEqual(place(timeline), expected);
  }
});

test("a step is one event, even within a millisecond, and stops at either end", () => {
  const timeline = replay();
  const places = [-1, 1, 1, 1, 1, -1].map((by) => {
    timeline.step(by);
    return `${timeline.state} ${timeline.time}`;
  });
  assert.deepEqual(places, ["started 0", "a 500", "b 500", "ended 2000", "ended 2000", "b 500"]);
});

test("a match with no events is at its end already", () => {
  assert.deepEqual(place(replay([])), ["new", 0, true]);
});
