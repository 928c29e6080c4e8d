/** The script of the Magic Maze match page. */

import { part } from "../dom.js";
import { ChatPanel } from "../live/chat.js";
import { MatchConnection } from "../live/match-connection.js";
import { showConnection } from "../play/tools.js";
import { openMatchPage } from "./match-page.js";

const root = part("match");

/** @type {ReturnType<typeof openMatchPage> | undefined} There from the first snapshot on. */
export let page;

/** @type {import("./session.js").Connection} */
const connection = new MatchConnection(root.dataset.matchId ?? "", {
  snapshot(frame) {
    if (page) page.session.onSnapshot(frame);
    else page = openMatchPage(root, connection, frame, chat);
  },
  event: (frame) => page?.session.onEvent(frame),
  rejected: (frame) => page?.session.onRejected(frame),
  settled: (id) => page?.session.forget(id),
  status: showConnection,
});

const chat = new ChatPanel(part("chat"), (message) => connection.send(message), part("chat-peek"));
connection.listen((frame) => {
  chat.receive(frame);
  if (page && frame.type === "away") page.session.away = frame.seats;
  if (frame.type === "players") page?.session.onPlayers(frame.players);
});
