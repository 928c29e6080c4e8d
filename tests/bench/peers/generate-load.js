// Plays rooms of four sockets against one server on loopback, for a bounded time.
// Reads JSON lines: its plan, and then one for each turn to play. Reports its phases likewise.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { PROTOCOLS } from "./protocols.js";

const SEATS = 4;
const CONNECTING_AT_ONCE = 16;
const DRAIN_MS = 5000;
const GIVE_UP_MS = 170_000;

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const plan = JSON.parse((await lines.next()).value);
const protocol = PROTOCOLS[plan.protocol];
const report = (phase, more) => console.log(JSON.stringify({ phase, ...more }));
const latencies = [];
let [playing, measuring, dropped] = [false, false, 0];

class Room {
  sockets = [];
  confirmed = 0;
  /** When each move that is not confirmed yet fell due. A late start counts as latency. */
  due = [];

  constructor(described) {
    Object.assign(this, described);
  }

  /** Resolves when the socket is open. `ready` resolves when it can play. */
  connect(seat) {
    const [path, headers] = protocol.address(this, seat);
    const options = { headers, perMessageDeflate: false, skipUTF8Validation: true };
    const socket = new WebSocket(`ws://127.0.0.1:${plan.port}${path}`, options);
    const { promise, resolve } = withResolvers();
    socket.ready = promise;
    socket.on("message", (frame) => {
      const answer = protocol.keepAlive?.(frame);
      if (answer) socket.send(answer);
      else if (socket.isReady) this.hear(frame);
      else if (protocol.hear(this, seat, frame, socket)) {
        socket.isReady = true;
        resolve();
      }
    });
    socket.on("close", () => dropped++);
    this.sockets.push(socket);
    return new Promise((opened, failed) => socket.once("message", opened).once("error", failed));
  }

  schedule(at) {
    if (this.due.push(at) === 1) this.send();
  }

  send() {
    const [seat, frame, mark] = protocol.move(this, this.confirmed);
    [this.mark, this.waiting] = [mark, SEATS];
    this.sockets[seat].send(frame);
  }

  hear(frame) {
    if (!this.due.length || !frame.includes(this.mark) || --this.waiting) return;
    const now = performance.now();
    const latency = now - this.due.shift();
    if (measuring) latencies.push(latency);
    this.confirmed++;
    if (this.due.length) this.send();
    else if (playing && !plan.rate) this.schedule(now);
  }
}

function withResolvers() {
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

async function connectAll(rooms) {
  const waiting = [...rooms];
  const connectNext = async () => {
    for (let room = waiting.pop(); room; room = waiting.pop()) {
      for (let seat = 0; seat < (room.headers?.length ?? SEATS); seat++) await room.connect(seat);
    }
  };
  await Promise.all(Array.from({ length: CONNECTING_AT_ONCE }, connectNext));
  await Promise.all(rooms.flatMap((room) => room.sockets.map((socket) => socket.ready)));
}

/** Moves fall due evenly over the rooms, whether or not the server keeps up. */
async function arriveAtFixedRate(rooms) {
  const [start, gap] = [performance.now(), 1000 / plan.rate / rooms.length];
  for (let count = 0; playing; await sleep(1)) {
    for (; start + count * gap <= performance.now(); count++) {
      rooms[count % rooms.length].schedule(start + count * gap);
    }
  }
}

/** Other visitors: a request at each interval, whose failures count as drops. */
async function visit({ path, body, perSecond }) {
  const headers = { "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  for (; playing; await sleep(1000 / perSecond)) {
    fetch(`http://127.0.0.1:${plan.port}${path}`, options)
      .then((response) => (response.ok ? response.arrayBuffer() : dropped++))
      .catch(() => dropped++);
  }
}

async function measure(rooms) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const firstMove = rooms[0].confirmed;
  report("measuring");
  measuring = true;
  await sleep(plan.seconds * 1000);
  measuring = false;
  const ms = performance.now() - start;
  const { user, system } = process.cpuUsage(cpu);
  const sorted = latencies.splice(0).sort((a, b) => a - b);
  const [p50, p95, p99] = [0.5, 0.95, 0.99].map((p) => sorted[Math.floor(p * sorted.length)]);
  const busy = (user + system) / 1000 / ms;
  report("measured", { moves: sorted.length, seconds: ms / 1000, p50, p95, p99, busy, firstMove });
}

async function playTurn(rooms, { windows }) {
  playing = true;
  const senders = (plan.visitors ?? []).map(visit);
  if (plan.rate) senders.push(arriveAtFixedRate(rooms));
  else for (const room of rooms) room.schedule(performance.now());
  await sleep(plan.warmUp * 1000);
  for (let window = 0; window < windows; window++) await measure(rooms);
  playing = false;
  await Promise.all(senders);

  const unconfirmed = () => rooms.reduce((sum, room) => sum + room.due.length, 0);
  for (let waited = 0; unconfirmed() && waited < DRAIN_MS; waited += 50) await sleep(50);
  const confirmed = Object.fromEntries(rooms.map((room) => [room.id, room.confirmed]));
  report("done", { confirmed, dropped: dropped + unconfirmed() });
}

setTimeout(() => process.exit(2), GIVE_UP_MS);
const rooms = plan.rooms.map((room) => new Room(room));
await connectAll([...rooms, ...(plan.botRooms ?? []).map((room) => new Room(room))]);
await sleep(500);
report("connected");
for await (const line of lines) await playTurn(rooms, JSON.parse(line));
process.exit(0);
