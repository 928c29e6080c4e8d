// boardgame.io with a trivial move that any player may make at any time, kept in memory.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { ActivePlayers } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const game = {
  name: "bench",
  setup: () => ({ square: 0 }),
  turn: { activePlayers: ActivePlayers.ALL },
  // With undo on, every move would also be kept in the state. `deltaState` makes it slower.
  disableUndo: true,
  moves: {
    move: {
      move: ({ G }, square) => {
        G.square = square;
      },
      ignoreStaleStateID: true,
    },
  },
};

const server = Server({ games: [game], origins: [Origins.LOCALHOST] });
// Its own `run` would listen on every address.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, listening) => listen(port, "127.0.0.1", listening);
await server.run(Number(process.argv[2]));
