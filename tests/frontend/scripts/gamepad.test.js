import assert from "node:assert/strict";
import { test } from "node:test";
import { bindGamepad } from "../../../frontend/static/frontend/js/play/gamepad.js";

let pads = 0;

/** The moves that a pad makes, whose stick is at each of these places for a frame. */
function movesOf(mapping, [first, ...later], buttons = []) {
  const pad = { index: pads++, mapping, buttons, axes: first };
  const moves = [];
  let frame = () => {};
  Object.defineProperty(globalThis, "navigator", {
    value: { getGamepads: () => [pad] },
    configurable: true,
  });
  globalThis.addEventListener = () => {};
  globalThis.requestAnimationFrame = (poll) => {
    frame = poll;
  };
  const ways = ["north", "east", "south", "west", "a"];
  bindGamepad(Object.fromEntries(ways.map((way) => [way, () => moves.push(way)])));
  for (pad.axes of later) frame();
  return moves;
}

const along = (y, ...xs) => xs.map((x) => [x, y]);

test("a push of the stick is one move", () => {
  assert.deepEqual(movesOf("standard", along(0, 0, 1, 1, 0, -1)), ["east", "west"]);
});

test("an axis that rests off centre makes no move, and the other still works", () => {
  assert.deepEqual(movesOf("standard", along(-1, 0, 0, 0.9, 0)), ["east"]);
  assert.deepEqual(movesOf("standard", along(0, 0.55, 0.65, 0.5, 0.7)), []);
});

test("with an unknown mapping, a pedal that settles makes no move, and a stick does", () => {
  assert.deepEqual(movesOf("", along(0, 0, -1, -1)), []);
  assert.deepEqual(movesOf("", along(0, 0, -1, 0, 1, 0, -1)), ["east", "west"]);
});

test("with an unknown mapping, only the face buttons count", () => {
  const allDown = Array(16).fill({ pressed: true });
  assert.deepEqual(movesOf("", along(0, 0), allDown), ["a"]);
});
