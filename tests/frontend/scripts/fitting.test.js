import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boundsOf,
  fitTiles,
  overlap,
} from "../../../frontend/static/frontend/js/magic-maze/view/fitting.js";

const box = (left, top, right, bottom) => ({ left, top, right, bottom });
const rounded = (numbers) => numbers.map((number) => Number(number.toFixed(6)));

/** The square's size and the middle of one tile, which is 6.1 squares across with its margin. */
function fit(room, panels = []) {
  const { size, origin } = fitTiles([[0, 0]], room, panels);
  return rounded([size, ...origin.map((value) => value + 2 * size)]);
}

test("bounds take in every tile and a margin", () => {
  const { left, top, right, bottom } = boundsOf([
    [0, 0],
    [4, -1],
  ]);
  assert.deepEqual(rounded([left, top, right, bottom]), [-1.05, -2.05, 9.05, 5.05]);
});

test("boxes that only touch do not overlap", () => {
  const middle = box(1, 1, 2, 2);
  assert.equal(overlap(middle, box(1.5, 1.5, 3, 3)), true);
  for (const beside of [box(0, 1, 1, 2), box(2, 1, 3, 2), box(1, 0, 2, 1), box(1, 2, 2, 3)]) {
    assert.equal(overlap(middle, beside), false);
  }
});

test("tiles fill the room's shorter side, in its middle", () => {
  assert.deepEqual(fit(box(0, 0, 1000, 305)), [50, 500, 152.5]);
  assert.deepEqual(fit(box(100, 0, 405, 1000)), [50, 252.5, 500]);
});

test("a square is at most 76 pixels", () => {
  assert.deepEqual(fit(box(0, 0, 2000, 1000)), [76, 1000, 500]);
});

test("a panel that covers no tile changes nothing", () => {
  assert.deepEqual(fit(box(0, 0, 1000, 305), [box(0, 0, 300, 305)]), [50, 500, 152.5]);
});

test("tiles move to the roomiest side of a panel that is in the way", () => {
  const room = box(0, 0, 400, 400);
  assert.deepEqual(fit(room, [box(0, 0, 95, 400)]), [50, 247.5, 200]);
  assert.deepEqual(fit(room, [box(305, 0, 400, 400)]), [50, 152.5, 200]);
  assert.deepEqual(fit(room, [box(0, 0, 400, 95)]), [50, 200, 247.5]);
  assert.deepEqual(fit(room, [box(0, 305, 400, 400)]), [50, 200, 152.5]);
});

test("tiles fit between two panels", () => {
  const panels = [box(0, 0, 100, 400), box(344, 0, 400, 400)];
  assert.deepEqual(fit(box(0, 0, 400, 400), panels), [40, 222, 200]);
});
