import assert from "node:assert/strict";
import { test } from "node:test";
import { placeSignposts } from "../../../frontend/static/frontend/js/magic-maze/view/signposts.js";

function spots(points, { panels = [], tappable = [] } = {}) {
  const things = points.map((point) => ({ point }));
  return placeSignposts(things, { width: 400, height: 600, panels }, tappable).map(
    ({ spot }) => spot,
  );
}

test("only what is out of sight gets a signpost, in line with it", () => {
  assert.deepEqual(
    spots([
      [200, 300],
      [-90, 302],
      [202, 900],
    ]),
    [
      [22, 302],
      [202, 578],
    ],
  );
});

test("signposts for one place stand side by side", () => {
  assert.deepEqual(
    spots([
      [-90, -90],
      [-90, -90],
    ]),
    [
      [22, 22],
      [66, 22],
    ],
  );
});

test("a signpost covers no target", () => {
  assert.deepEqual(spots([[-90, 304]], { tappable: [[30, 302]] }), [[22, 346]]);
});

test("what lies under a panel is out of sight, and its signpost stands clear of the panel", () => {
  const panels = [{ left: 0, top: 400, right: 400, bottom: 600 }];
  assert.deepEqual(spots([[100, 500]], { panels }), [[22, 378]]);
});
