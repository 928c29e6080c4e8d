import assert from "node:assert/strict";
import { test } from "node:test";
import { Run } from "../../../frontend/static/frontend/js/maze/run.js";
import { reduce } from "../../../frontend/static/frontend/js/maze/state.js";

const runner = () => ({ position: [0, 0], steps: 0, status: "playing", trail: [] });
const race = (fields) => ({
  status: "playing",
  grid: ["0002", "0111"],
  step_limit: 9,
  runners: [runner(), runner()],
  ...fields,
});
const stepTo = (to, id = null) => ({ id, at: 1, changes: [{ type: "stepped", seat: 1, to }] });

/** Seat 1's run. Its messages get the ids "1", "2" and so on. */
function begin(state = race(), seat = 1) {
  const sent = [];
  return { sent, run: new Run(state, seat, (message) => String(sent.push(message))) };
}

test("a match starts at the time of its event", () => {
  const state = reduce(race({ status: "waiting" }), { at: 3000, changes: [{ type: "started" }] });
  assert.deepEqual([state.status, state.starts_at], ["playing", 3000]);
});

test("a step moves one runner, leaves a trail, and spares the old state", () => {
  const before = race();
  assert.deepEqual(reduce(before, stepTo([1, 0])).runners, [
    runner(),
    { position: [1, 0], steps: 1, status: "playing", trail: [[0, 0]] },
  ]);
  assert.deepEqual(before, race());
});

test("one event can stop a runner and end the match", () => {
  const result = { status: "won", time_ms: 812, place: 1 };
  const changes = [
    { type: "runner_stopped", seat: 1, ...result },
    { type: "ended", status: "won" },
  ];
  assert.deepEqual(
    reduce(race(), { at: 1, changes }),
    race({ status: "won", runners: [runner(), { ...runner(), ...result }] }),
  );
});

test("steps show at once, and each is sent from where the last one led", () => {
  const { run, sent } = begin();
  assert.deepEqual([run.move("east"), run.move("east")], ["stepped", "stepped"]);
  assert.deepEqual(
    run.state.runners.map(({ position }) => position),
    [
      [0, 0],
      [2, 0],
    ],
  );
  assert.deepEqual(sent, [
    { type: "act", action: "east", from: [0, 0] },
    { type: "act", action: "east", from: [1, 0] },
  ]);
});

test("a bump into a wall sends nothing", () => {
  const { run, sent } = begin();
  assert.equal(run.move("north"), "bumped");
  assert.deepEqual(sent, []);
});

test("a confirmed step is counted once, and is no longer waited for", () => {
  const { run } = begin();
  run.move("east");
  run.move("east");
  run.takeEvent(stepTo([1, 0], "1"));
  assert.deepEqual([run.runner.position, run.runner.steps], [[2, 0], 2]);
  assert.equal(run.forget("1"), false);
});

test("a refused step is taken back with those that followed it", () => {
  const { run } = begin();
  run.move("east");
  run.move("east");
  assert.equal(run.forget("1"), true);
  assert.deepEqual(run.runner, runner());
});

test("steps give way to a different one from another tab", () => {
  const { run } = begin();
  run.move("east");
  run.move("east");
  run.takeEvent(stepTo([0, 1]));
  assert.deepEqual(run.runner.position, [0, 1]);
});

test("a step is not made again when a snapshot is back on its square", () => {
  const { run } = begin();
  run.move("east");
  run.takeSnapshot(race({ runners: [runner(), { ...runner(), steps: 2 }] }));
  assert.deepEqual([run.runner.position, run.runner.steps], [[0, 0], 2]);
});

test("a runner whom the server has stopped stands still", () => {
  const { run } = begin();
  run.move("east");
  run.takeEvent({ id: null, changes: [{ type: "runner_stopped", seat: 1, status: "lost" }] });
  assert.deepEqual(run.runner.position, [0, 0]);
  assert.equal(run.move("east"), "idle");
});

test("on the goal a runner waits for the server's word", () => {
  const { run } = begin();
  for (const way of ["east", "east", "east"]) run.move(way);
  assert.deepEqual([run.move("west"), run.runner.status], ["idle", "playing"]);
});

test("the step that passes the limit is the last to be sent", () => {
  const { run } = begin(race({ step_limit: 1 }));
  assert.deepEqual(
    ["east", "west", "east"].map((way) => run.move(way)),
    ["stepped", "stepped", "idle"],
  );
});

test("nobody moves in the countdown", () => {
  assert.equal(begin(race({ status: "waiting" })).run.move("east"), "idle");
});

test("a watcher follows a lone runner, and cannot move them", () => {
  const { run } = begin(race({ runners: [runner()] }), null);
  assert.deepEqual([run.runner, run.move("east")], [runner(), "idle"]);
  assert.equal(begin(race(), null).run.runner, undefined);
});
