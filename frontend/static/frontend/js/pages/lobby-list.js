import { LiveRegions } from "../live/regions.js";
import { LiveSocket } from "../live/socket.js";

const regions = new LiveRegions(1000);
new LiveSocket("/ws/lobbies/", {
  opened: () => regions.refresh(),
  frame: ({ type }) => type === "changed" && regions.refresh(),
});
