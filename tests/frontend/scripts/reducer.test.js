import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEvent } from "../../../frontend/static/frontend/js/magic-maze/model/reducer.js";
import { mall } from "./mall.js";

const before = () =>
  mall({ status: "waiting", taken: ["green"], spent: [[3, 0]], lifted: ["a"], talk_since: 5 });
const { heroes, tiles } = before();
const TILE = { id: "next" };

for (const [change, fields] of [
  [{ type: "started" }, { status: "playing" }],
  [
    { type: "ended", status: "lost", ending: "time" },
    { status: "lost", ending: "time", ended_at: 70 },
  ],
  [{ type: "hero_moved", hero: "green", to: [2, 0] }, { heroes: { ...heroes, green: [2, 0] } }],
  [{ type: "hero_left", hero: "yellow" }, { heroes: { ...heroes, yellow: null } }],
  [{ type: "tile_placed", tile: TILE }, { tiles: [...tiles, TILE] }],
  [
    { type: "item_taken", hero: "yellow", colour: "purple" },
    { taken: ["green", "purple"], loot: { yellow: "purple" } },
  ],
  [{ type: "alarm_sounded" }, { alarm: true }],
  [
    { type: "square_spent", at: [1, 0] },
    {
      spent: [
        [3, 0],
        [1, 0],
      ],
    },
  ],
  [{ type: "barrier_lifted", id: "b" }, { lifted: ["a", "b"] }],
  [{ type: "talk_opened" }, { talk_since: 70 }],
  [{ type: "talk_closed" }, { talk_since: null }],
  [{ type: "signalled", sender: 1, seat: 0 }, { signalled_at: [null, 70] }],
  [{ type: "stack_changed", tiles_left: 3 }, { tiles_left: 3 }],
  [{ type: "clock_set", ends_at: 900 }, { ends_at: 900 }],
  [{ type: "pawn_moved", pawn: { seat: 1 } }, { pawn: { seat: 1 } }],
  [{ type: "hands_changed", hands: [["north"]] }, { hands: [["north"]] }],
  [{ type: "restrictions_changed", restrictions: [{}] }, { restrictions: [{}] }],
  [{ type: "far_sight_changed", far_sight: { tiles: 2 } }, { far_sight: { tiles: 2 } }],
  [{ type: "cover_changed", covered: [1] }, { covered: [1] }],
]) {
  test(`${change.type} sets only ${Object.keys(fields).join(", ")}, in a new state`, () => {
    const state = before();
    assert.deepEqual(applyEvent(state, { at: 70, changes: [change] }), {
      ...before(),
      now: 70,
      ...fields,
    });
    assert.deepEqual(state, before());
  });
}

test("each change of an event builds on the one before", () => {
  const changes = ["b", "c"].map((id) => ({ type: "barrier_lifted", id }));
  assert.deepEqual(applyEvent(before(), { at: 1, changes }).lifted, ["a", "b", "c"]);
});

test("discarded tiles leave the board as the very same array", () => {
  const state = before();
  const changes = [{ type: "tiles_discarded", tiles: ["7"] }];
  assert.equal(applyEvent(state, { at: 1, changes }).tiles, state.tiles);
});
