// The floor: passes each frame to the sockets of its room, and does nothing else.

import { WebSocketServer } from "ws";

const rooms = new Map();
const server = new WebSocketServer({ host: "127.0.0.1", port: Number(process.argv[2]) });

server.on("connection", (socket, { url }) => {
  if (!rooms.has(url)) rooms.set(url, []);
  const room = rooms.get(url);
  room.push(socket);
  socket.on("message", (frame) => {
    for (const other of room) other.send(frame, { binary: false });
  });
  socket.send("ready");
});
