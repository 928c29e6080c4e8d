import assert from "node:assert/strict";
import { test } from "node:test";
import { predict } from "../../../frontend/static/frontend/js/magic-maze/model/prediction.js";
import {
  actsFrom,
  legalActs,
  targetOf,
} from "../../../frontend/static/frontend/js/magic-maze/model/targets.js";
import { routesFrom } from "../../../frontend/static/frontend/js/magic-maze/text/route.js";
import { mall } from "./mall.js";

const acts = (action, fields) => actsFrom(mall(fields), "yellow", [0, 0], action);
/** The columns where yellow could land. */
const landings = (action, fields) => acts(action, fields).map(({ to }) => to[0]);
const east = (from, to) => ({ action: "east", hero: "yellow", from: [from, 0], to: [to, 0] });
const vortex = (colour) => ({ kind: "vortex", colour });

test("a hero slides any distance, or takes one step, as the rules say", () => {
  assert.deepEqual(landings("east"), [1, 2, 3]);
  assert.deepEqual(landings("east", { rules: { slides: false } }), [1]);
  assert.deepEqual(landings("west"), []);
});

test("another hero is in the way only where heroes block", () => {
  const heroes = { green: [2, 0] };
  assert.deepEqual(landings("east", { heroes }), [1]);
  assert.deepEqual(landings("east", { heroes, rules: { heroes_block: false } }), [1, 2, 3]);
});

test("a gate blocks until it is lifted", () => {
  const barriers = [{ id: "g", kind: "gate", at: [1, 0], side: "east" }];
  assert.deepEqual(landings("east", { barriers }), [1]);
  assert.deepEqual(landings("east", { barriers, lifted: ["g"] }), [1, 2, 3]);
});

test("a low door lets only its own colour through", () => {
  const door = (colour) => ({ barriers: [{ kind: "low_door", colour, at: [1, 0], side: "east" }] });
  assert.deepEqual(landings("east", door("orange")), [1]);
  assert.deepEqual(landings("east", door("yellow")), [1, 2, 3]);
});

test("a restriction keeps its heroes off a square, and may let them pass over", () => {
  const keep = (hero, passable) => ({
    restrictions: [{ heroes: [hero], squares: [[2, 0]], passable }],
  });
  assert.deepEqual(landings("east", keep("yellow", false)), [1]);
  assert.deepEqual(landings("east", keep("yellow", true)), [1, 3]);
  assert.deepEqual(landings("east", keep("green", false)), [1, 2, 3]);
});

test("an escalator leads to its other end, if that is free", () => {
  const squares = [{ escalator: [2, 0] }, {}, {}];
  assert.deepEqual(landings("escalator", { squares }), [2]);
  assert.deepEqual(landings("escalator", { squares, heroes: { green: [2, 0] } }), []);
  assert.deepEqual(landings("escalator"), []);
});

test("the rules say from where a vortex can be taken, and to which colour", () => {
  const from = (square) =>
    ["own", "any", "anywhere"].map((vortex_from) =>
      landings("vortex", {
        squares: [square, vortex("yellow"), vortex("green")],
        rules: { vortex_from },
      }),
    );
  assert.deepEqual(from(vortex("yellow")), [[1], [1], [1]]);
  assert.deepEqual(from(vortex("green")), [[], [2], [1]]);
  assert.deepEqual(from({ kind: "item", colour: "yellow" }), [[], [], [1]]);
});

test("no vortex works after the alarm, unless the rules keep them", () => {
  const fields = { squares: [vortex("yellow"), vortex("yellow")], alarm: true };
  assert.deepEqual(landings("vortex", fields), []);
  assert.deepEqual(landings("vortex", { ...fields, rules: { vortex_after_alarm: true } }), [1]);
});

const EXPLORE = { action: "explore", hero: "yellow", from: [0, 0] };
const AT_DOOR = { squares: [{ door: { side: "north", colour: "green" } }], live_doors: [[0, 0]] };

test("a hero explores the live door they stand at", () => {
  assert.deepEqual(acts("explore", AT_DOOR), [EXPLORE]);
  assert.deepEqual(acts("explore", { ...AT_DOOR, live_doors: [[3, 0]] }), []);
});

test("a coloured door is kept for its hero until they have left", () => {
  const fields = { ...AT_DOOR, rules: { door_colour: "hero" } };
  assert.deepEqual(acts("explore", { ...fields, heroes: { green: [3, 0] } }), []);
  assert.deepEqual(acts("explore", fields), [EXPLORE]);
});

test("far sight lets its hero explore any live door", () => {
  const seer = (hero) => ({ live_doors: [[3, 0]], far_sight: { hero } });
  assert.deepEqual(acts("explore", seer("yellow")), [{ ...EXPLORE, to: [3, 0] }]);
  assert.deepEqual(acts("explore", seer("purple")), []);
});

test("the target is where a hero lands, or the gap beyond a door", () => {
  assert.deepEqual(targetOf(mall(AT_DOOR), EXPLORE), [0, -1]);
  assert.deepEqual(targetOf(mall(AT_DOOR), { ...east(1, 0), action: "west" }), [0, 0]);
});

test("a seat may use its own hand, while the match is on", () => {
  assert.deepEqual(legalActs(mall(), 0, 0), [east(0, 1), east(0, 2), east(0, 3)]);
  assert.deepEqual(legalActs(mall(), 1, 0), []);
  assert.deepEqual(legalActs(mall(), null, 0), []);
  assert.deepEqual(legalActs(mall({ status: "won" }), 0, 0), []);
});

test("nobody acts in the first moment of a talk window", () => {
  const state = mall({ talk_since: 1000, rules: { talk_guard_ms: 500 } });
  assert.deepEqual(
    [1499, 1500].map((now) => legalActs(state, 0, now).length),
    [0, 3],
  );
});

test("unanswered moves are predicted in order, and the confirmed state is spared", () => {
  const confirmed = mall();
  assert.deepEqual(
    predict(confirmed, [east(0, 1), east(1, 3)]),
    mall({ heroes: { yellow: [3, 0] } }),
  );
  assert.deepEqual(confirmed, mall());
});

test("a move that the server will refuse is not predicted", () => {
  for (const fields of [
    { heroes: { yellow: [1, 0] } },
    { heroes: { green: [2, 0] } },
    { status: "lost" },
  ]) {
    assert.deepEqual(predict(mall(fields), [east(0, 3)]), mall(fields));
  }
});

test("exploring a far door is not predicted as a move to it", () => {
  const state = mall({ live_doors: [[3, 0]], far_sight: { hero: "yellow" } });
  assert.deepEqual(predict(state, [{ ...EXPLORE, to: [3, 0] }]).heroes.yellow, [0, 0]);
});

test("a route takes the fewest acts", () => {
  const routes = routesFrom(mall(), "yellow", [0, 0]);
  assert.deepEqual(
    routes.map((route) => route.acts),
    [[], [east(0, 1)], [east(0, 2)], [east(0, 3)]],
  );
});

test("a route may begin or end on an unused time square, but not stop there in passing", () => {
  const fields = { squares: [{ kind: "time" }, { kind: "time" }, {}], rules: { slides: false } };
  const farthest = (spent) => routesFrom(mall({ ...fields, spent }), "yellow", [0, 0]).at(-1).acts;
  assert.deepEqual(farthest([]), [east(0, 1)]);
  assert.deepEqual(farthest([[1, 0]]), [east(0, 1), east(1, 2)]);
});
