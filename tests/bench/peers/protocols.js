// How the load generator speaks to each kind of server. A frame is parsed only while connecting.

const OPPOSITE = { north: "south", south: "north", east: "west", west: "east" };

/**
 * Each protocol has:
 * - `address(room, seat)`: the path and headers of a seat's socket;
 * - `hear(room, seat, frame, socket)`: true once that socket is ready to play;
 * - `move(room, number)`: the seat that makes this move, its frame, and a text that only the frame
 *   which confirms it holds.
 */
export const PROTOCOLS = {
  mazesite: {
    address: (room, seat) => [`/ws/matches/${room.id}/`, room.headers[seat]],
    hear(room, seat, frame, socket) {
      const message = JSON.parse(frame);
      if (message.kind === "started") socket.send('{"type":"sync"}');
      if (message.type !== "snapshot" || message.state.status !== "playing") return false;
      room.states ??= [];
      room.states[seat] = message.state;
      return true;
    },
    move(room, number) {
      room.cycle ??= legalCycle(room.states);
      const { seat, rest } = room.cycle[number % room.cycle.length];
      const id = `"id":"m${number}"`;
      // In an event the id comes last, and in a refusal it does not.
      return [seat, `{"type":"act",${id},${rest}`, `${id}}`];
    },
  },

  relay: {
    address: (room) => [`/${room.id}`, {}],
    hear: () => true,
    move(_room, number) {
      const id = `"id":"m${number}"`;
      const rest = '"action":"north","hero":"green","from":[1,2],"to":[1,1]';
      return [number % 4, `{"type":"act",${id},${rest}}`, id];
    },
  },

  // Socket.IO's wire format, since its client would cost the generator more than the server.
  boardgame: {
    address: () => ["/socket.io/?EIO=4&transport=websocket", {}],
    hear(room, seat, frame, socket) {
      const text = frame.toString();
      if (text.startsWith("0")) socket.send("40/bench,");
      if (text.startsWith("40")) socket.send(`42/bench,["sync","${room.id}","${seat}",null,4]`);
      return text.startsWith('42/bench,["sync"');
    },
    keepAlive: (frame) => (frame.length === 1 ? "3" : null),
    move(room, number) {
      const playerID = String(number % 4);
      const action = { type: "MAKE_MOVE", payload: { type: "move", args: [number + 1], playerID } };
      const frame = `42/bench,${JSON.stringify(["update", action, number, room.id, playerID])}`;
      return [number % 4, frame, `"square":${number + 1}}`];
    },
  },
};

/** Legal moves that end where they began, so that they can be repeated: there and back. */
function legalCycle(states) {
  const { hands, tiles } = states[0];
  const isPlain = (at) => tiles[0].squares.some((s) => `${s.at}` === `${at}` && !s.kind);
  const holder = (action) => hands.findIndex((hand) => hand.includes(action));
  const all = states.flatMap((state) => state.legal);
  const acts = [
    ["north", "south"],
    ["east", "west"],
  ].flatMap((axis) => {
    const there = all.find(({ action, to }) => axis.includes(action) && isPlain(to));
    if (!there) return [];
    return [there, { ...there, action: OPPOSITE[there.action], from: there.to, to: there.from }];
  });
  return acts.map((act) => ({ seat: holder(act.action), rest: JSON.stringify(act).slice(1) }));
}
