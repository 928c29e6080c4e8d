import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boardOf,
  doorStatus,
  goalsOf,
  isUsedUp,
  unusedSquares,
} from "../../../frontend/static/frontend/js/magic-maze/model/board.js";
import { mall } from "./mall.js";

const columns = (squares) => squares.map(({ at }) => at[0]);

test("two squares connect only if each is open to the other", () => {
  const board = boardOf(mall({ squares: [{}, {}, { open: ["east"] }] }));
  assert.deepEqual(board.neighbour([0, 0], "east"), [1, 0]);
  assert.equal(board.neighbour([1, 0], "east"), undefined);
  assert.equal(board.neighbour([2, 0], "west"), undefined);
  assert.equal(board.neighbour([0, 0], "north"), undefined);
});

test("a barrier is found from both of its sides", () => {
  const gate = { at: [1, 0], side: "east" };
  const board = boardOf(mall({ barriers: [gate] }));
  assert.equal(board.barrier([1, 0], "east"), gate);
  assert.equal(board.barrier([2, 0], "west"), gate);
  assert.equal(board.barrier([1, 0], "west"), undefined);
});

test("a board is indexed again only when its tiles change", () => {
  const state = mall();
  assert.equal(boardOf({ ...state, alarm: true }), boardOf(state));
  assert.notEqual(boardOf({ tiles: [...state.tiles] }), boardOf(state));
});

test("a door is joined, live or dead", () => {
  const door = (way, side) => ({ door: { way, side } });
  const squares = [
    door("in", "west"),
    door("out", "east"),
    door("out", "north"),
    door("out", "south"),
    {},
  ];
  const state = mall({ squares, live_doors: [[2, 0]] });
  assert.deepEqual(
    boardOf(state).squares.map((square) => doorStatus(state, square)),
    ["joined", "joined", "live", "dead", undefined],
  );
});

test("items that are taken and time squares that are spent are used up", () => {
  const squares = [
    { kind: "item", colour: "green" },
    { kind: "item", colour: "purple" },
    { kind: "time" },
    { kind: "time" },
  ];
  const state = mall({ squares, taken: ["green"], spent: [[3, 0]] });
  assert.deepEqual(columns(unusedSquares(state, "item")), [1]);
  assert.deepEqual(columns(unusedSquares(state, "time")), [2]);
});

test("the alarm shuts vortexes down, unless the rules keep them", () => {
  const isShut = (fields) => isUsedUp(mall(fields), { kind: "vortex" });
  assert.equal(isShut({}), false);
  assert.equal(isShut({ alarm: true }), true);
  assert.equal(isShut({ alarm: true, rules: { vortex_after_alarm: true } }), false);
});

test("a hero is after the item they want, and after the alarm an exit", () => {
  const squares = ["item", "exit"].flatMap((kind) =>
    ["yellow", "green"].map((colour) => ({ kind, colour })),
  );
  const goals = (alarm, shared_exit) =>
    columns(
      goalsOf(
        mall({ squares, alarm, rules: { wants: { yellow: "green" }, shared_exit } }),
        "yellow",
      ),
    );
  assert.deepEqual(goals(false, true), [1]);
  assert.deepEqual(goals(true, false), [3]);
  assert.deepEqual(goals(true, true), [2, 3]);
});
