import assert from "node:assert/strict";
import { test } from "node:test";
import { backOffMs } from "../../../frontend/static/frontend/js/live/retry.js";

const page = new EventTarget();
globalThis.addEventListener = page.addEventListener.bind(page);
globalThis.document = Object.assign(new EventTarget(), { querySelector: () => ({}) });
globalThis.location = { protocol: "http:", host: "maze.test" };
globalThis.navigator ??= {};
const { LiveSocket } = await import("../../../frontend/static/frontend/js/live/socket.js");

/** A LiveSocket whose time, network and server the test plays. */
function connect(t) {
  const world = { sockets: [], probes: 0, health: "up", now: 1 };
  globalThis.WebSocket = class {
    static OPEN = 1;
    constructor() {
      world.sockets.push(this);
    }
    accept() {
      this.readyState = WebSocket.OPEN;
      this.onopen();
    }
    say(type) {
      this.onmessage({ data: JSON.stringify({ type }) });
    }
    drop() {
      this.onclose({ code: 1006 });
    }
    send() {}
    close() {
      this.isClosed = true;
    }
  };
  globalThis.fetch = async (_url, { signal }) => {
    world.probes++;
    if (world.health === "hanging") await new Promise((end) => (signal.onabort = end));
    if (["up", "behind a proxy"].includes(world.health)) return { ok: world.health === "up" };
    throw new TypeError("Failed to fetch");
  };
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  t.mock.method(performance, "now", () => world.now);
  world.pass = async (ms) => {
    for (let left = ms; left > 0; left -= 100) {
      world.now += 100;
      t.mock.timers.tick(100);
      await new Promise(setImmediate);
    }
  };
  world.live = new LiveSocket("/ws/lobbies/", { frame() {} });
  t.after(() => world.live.close());
  return world;
}

test("the wait doubles up to three seconds, and chance spreads it", () => {
  const waits = (chance) => [0, 1, 2, 3, 2000].map((failures) => backOffMs(failures, chance));
  assert.deepEqual(waits(1), [500, 1000, 2000, 3000, 3000]);
  assert.deepEqual(waits(0), [100, 200, 400, 600, 600]);
  assert.notEqual(backOffMs(3), backOffMs(3));
});

for (const health of ["down", "behind a proxy", "hanging"]) {
  test(`no socket is tried until a server that is ${health} answers again`, async (t) => {
    const world = connect(t);
    assert.equal(world.probes, 0);
    world.health = health;
    world.sockets[0].drop();
    await world.pass(60_000);
    assert.equal(world.sockets.length, 1);
    assert.ok(world.probes > 5 && world.probes < 60, `${world.probes} probes`);
    world.health = "up";
    await world.pass(health === "hanging" ? 8200 : 3100);
    assert.equal(world.sockets.length, 2);
  });
}

test("a slow handshake is shown, and given 30 seconds", async (t) => {
  const { live, sockets, pass } = connect(t);
  await pass(29_000);
  assert.deepEqual([live.status.state, sockets[0].isClosed], ["reconnecting", undefined]);
  await pass(4000);
  assert.deepEqual([sockets[0].isClosed, sockets.length], [true, 2]);
});

test("the first frame may take ten seconds, and a later silence four", async (t) => {
  const { live, sockets, pass } = connect(t);
  sockets[0].accept();
  await pass(9000);
  sockets[0].say("heartbeat");
  await pass(4000);
  assert.equal(live.status.state, "open");
  await pass(4000);
  assert.equal(live.status.state, "reconnecting");
});

test("waking skips the wait, and opens one socket however often it happens", async (t) => {
  const { sockets, pass } = connect(t);
  sockets[0].drop();
  page.dispatchEvent(new Event("online"));
  document.dispatchEvent(new Event("visibilitychange"));
  await new Promise(setImmediate);
  assert.equal(sockets.length, 2);
  await pass(4000);
  assert.equal(sockets.length, 2);
});

test("a socket that is closed while it probes stays closed", async (t) => {
  const { live, sockets, pass } = connect(t);
  sockets[0].drop();
  page.dispatchEvent(new Event("online"));
  live.close();
  await pass(4000);
  assert.equal(sockets.length, 1);
});
