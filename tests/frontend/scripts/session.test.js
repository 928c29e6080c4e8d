import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "../../../frontend/static/frontend/js/magic-maze/session.js";
import { isolated } from "../../../frontend/static/frontend/js/play/words.js";
import { mall } from "./mall.js";

const [ADA, BEN, BOT] = [{ name: "Ada" }, { name: "Ben" }, { name: "Bot Bo", bot: true }];

/** Ada's page, at a table with a bot. */
function withBot() {
  const state = mall({ bots: [1], left: [], covered: [], handover_at: [null, null] });
  const joined = [];
  const listener = { changed() {}, joined: (player) => joined.push(player) };
  return { session: new Session({}, { seat: 0, players: [ADA, BOT], state }, listener), joined };
}

test("a newcomer is announced once, by the roster or by a snapshot", () => {
  const { session, joined } = withBot();
  session.onPlayers([ADA, BEN]);
  session.onSnapshot({ seat: 0, players: [ADA, BEN], state: session.state });
  assert.deepEqual(joined, [BEN]);
});

test("bots are no company, but whoever takes a bot's seat is", () => {
  const { session } = withBot();
  assert.equal(session.hasCompany, false);
  session.onEvent({ at: 5, changes: [{ type: "seat_taken", seat: 1, handover_at: 3005 }] });
  assert.equal(session.hasCompany, true);
});

test("somebody who has left only watches, in their other tab too", () => {
  const { session } = withBot();
  session.onEvent({ at: 5, changes: [{ type: "seat_left", seat: 0 }] });
  assert.deepEqual([session.seat, session.hand], [null, []]);
});

test("a right-to-left name cannot reorder the sentence that it stands in", () => {
  assert.deepEqual(["Seán", "דנה 7"].map(isolated), ["Seán", "\u2068דנה 7\u2069"]);
});
