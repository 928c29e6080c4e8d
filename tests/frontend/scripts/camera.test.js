import assert from "node:assert/strict";
import { test } from "node:test";

// The scripts ask for this as they load, so it comes before them.
const reducedMotion = { matches: false };
globalThis.matchMedia = () => reducedMotion;
const { Camera } = await import("../../../frontend/static/frontend/js/magic-maze/view/camera.js");
const { Tween } = await import("../../../frontend/static/frontend/js/magic-maze/view/tween.js");

const SCREEN = { width: 800, height: 308, ratio: 1, panels: [] };
const tiles = (...origins) => origins.map((origin) => ({ origin }));
const ONE = tiles([0, 0]);
const TALL = tiles([0, 0], [1, 4]);
const MIDDLE = [1.5, 1.5];

function framing(mall = ONE, screen = {}) {
  const camera = new Camera();
  camera.frame(mall, { ...SCREEN, ...screen }, 0, false);
  return camera;
}

/** The square's size and where a square's centre is, once the camera is at rest. */
function view(camera, at = MIDDLE) {
  const { size, locate } = camera.lens(9000);
  return [size, ...locate(at)];
}

test("a tween eases out to its goal", () => {
  const tween = new Tween([0, 80]);
  tween.moveTo([80, 0], 1000, 100);
  assert.deepEqual(
    [1000, 1050, 1100].map((now) => tween.at(now)),
    [
      [0, 80],
      [70, 10],
      [80, 0],
    ],
  );
  assert.deepEqual(
    [1099, 1100].map((now) => tween.isMoving(now)),
    [true, false],
  );
});

test("a tween turns from where it is, and is not held up by the same goal again", () => {
  const tween = new Tween([0]);
  tween.moveTo([80], 0, 100);
  tween.moveTo([0], 50, 100);
  assert.deepEqual(tween.at(50), [70]);
  tween.moveTo([0], 140, 100);
  assert.deepEqual(tween.at(150), [0]);
});

test("for whoever prefers stillness, a tween is there at once", (t) => {
  reducedMotion.matches = true;
  t.after(() => {
    reducedMotion.matches = false;
  });
  const tween = new Tween([0]);
  tween.moveTo([80], 0, 100);
  assert.deepEqual(tween.at(0), [80]);
});

test("the mall is centred, with squares of whole device pixels", () => {
  assert.deepEqual(view(framing()), [50, 400, 154]);
  assert.deepEqual(view(framing(ONE, { height: 310, ratio: 2 })), [50.5, 400, 155]);
});

test("the camera glides out as the mall grows", () => {
  const camera = framing();
  camera.frame(TALL, SCREEN, 1000, true);
  const lenses = [1000, 1190, 1380].map((now) => camera.lens(now));
  assert.deepEqual(
    lenses.map(({ size, moving }) => [size, moving]),
    [
      [50, true],
      [32.5, true],
      [30, false],
    ],
  );
});

test("a screen with no room leaves the zoom as it was", () => {
  const camera = framing();
  camera.frame(ONE, { ...SCREEN, height: 0 }, 0, false);
  assert.equal(camera.lens(0).size, 50);
});

test("a second mall is drawn next to the first, along the screen's longer side", () => {
  const apart = (screen) => {
    const { size, locate } = framing(tiles([0, 0], [1000, 0]), screen).lens(0);
    return [0, 1].map((axis) => (locate([1000, 0])[axis] - locate([0, 0])[axis]) / size);
  };
  assert.deepEqual(apart({}), [7, 0]);
  assert.deepEqual(apart({ width: 308, height: 800 }), [0, 7]);
});

test("two malls are centred as one", () => {
  const malls = tiles([0, 0], [1000, 0]);
  assert.deepEqual(view(framing(malls), [5, 1.5]), [50, 400, 154]);
  assert.deepEqual(view(framing(malls, { width: 308, height: 800 }), [1.5, 5]), [50, 154, 400]);
});

test("a drag pans the mall, and the camera then stops following", () => {
  const camera = framing();
  camera.move({ by: [30, -20] }, 0);
  camera.frame(TALL, SCREEN, 0, false);
  assert.deepEqual(view(camera), [50, 430, 134]);
});

test("no drag takes the mall's edge past the middle of the screen", () => {
  const camera = framing();
  camera.move({ by: [9000, -9000] }, 0);
  assert.deepEqual(view(camera), [50, 500, 54]);
  camera.move({ by: [-9000, 9000] }, 0);
  assert.deepEqual(view(camera), [50, 300, 254]);
});

test("a zoom keeps the point under the pointer still", () => {
  const camera = framing();
  camera.move({ zoom: 2, about: [325, 179] }, 0);
  assert.deepEqual(view(camera, [0, 2]), [100, 325, 179]);
});

test("zoom stops at squares of 10 and 110 pixels", () => {
  const camera = framing();
  const sizes = [100, 0.001].map((zoom) => {
    camera.move({ zoom }, 0);
    return camera.lens(0).size;
  });
  assert.deepEqual(sizes, [110, 10]);
});

test("revealing a square pans just enough to show its neighbours", () => {
  const camera = framing(ONE, { width: 308 });
  camera.move({ zoom: 1.6 }, 0);
  camera.reveal([3, 1.5], 0);
  assert.deepEqual(view(camera, [3, 1.5]), [80, 188, 154]);
  camera.reveal([3, 3], 0);
  assert.equal(camera.lens(1).moving, true);
  assert.deepEqual(view(camera, [3, 3]), [80, 188, 188]);
});

test("revealing a square does not take the camera over", () => {
  const camera = framing();
  camera.reveal([0, 9], 0);
  assert.equal(camera.following, true);
});

const PHONE = { width: 396, height: 616 };
const SPRAWL = tiles([-20, -20], [0, 0], [20, 20]);

function lookingAt(focus, camera = framing(SPRAWL, PHONE), screen = {}) {
  camera.focus = focus;
  camera.frame(SPRAWL, { ...SCREEN, ...PHONE, ...screen }, 0, false);
  return camera;
}

test("a hero is followed only once the mall's squares are too small to tap", () => {
  const small = framing(ONE, PHONE);
  small.focus = [[0, 0]];
  small.frame(ONE, { ...SCREEN, ...PHONE }, 0, false);
  assert.deepEqual(view(small), view(framing(ONE, PHONE)));
  assert.deepEqual(view(lookingAt([MIDDLE])), [44, 198, 308]);
});

test("the view stands still until the hero comes within three squares of its edge", () => {
  assert.deepEqual(view(lookingAt([[3, 1.5]])), [44, 198, 308]);
  assert.deepEqual(view(lookingAt([[4, 1.5]])), [44, 154, 308]);
});

test("a far target is brought on screen, but never at the cost of the hero", () => {
  const xs = (target) => [MIDDLE, target].map((at) => view(lookingAt([MIDDLE, target]), at)[1]);
  assert.deepEqual(xs([7.5, 1.5]), [88, 352]);
  assert.deepEqual(xs([15.5, 1.5]), [70, 686]);
});

test("a followed hero stays clear of a panel", () => {
  const panels = [{ left: 0, top: 300, right: 396, bottom: 616 }];
  assert.deepEqual(view(lookingAt([MIDDLE], undefined, { panels })), [44, 198, 168]);
});

test("following keeps the zoom that the player chose, until a reset", () => {
  const camera = lookingAt([MIDDLE]);
  camera.move({ zoom: 1.5 }, 0);
  camera.following = true;
  assert.equal(view(lookingAt([MIDDLE], camera))[0], 66);
  camera.reset();
  assert.equal(view(lookingAt([MIDDLE], camera))[0], 44);
});
