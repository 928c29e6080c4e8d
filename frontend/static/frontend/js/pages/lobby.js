import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { ChatPanel } from "../live/chat.js";
import { postInPlace } from "../live/in-place.js";
import { goToNextMatch, myMatchIn } from "../live/next-match.js";
import { LiveRegions } from "../live/regions.js";
import { LiveSocket, newCommandId } from "../live/socket.js";
import { controllerAt } from "../play/controller.js";

const page = find(document, "#lobby");

// Whoever comes back to the lobby during their match has chosen to, and is not sent on again.
const matchAtArrival = myMatchIn(page);

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const regions = new LiveRegions(100, () => {
  const match = myMatchIn(page);
  if (match && match !== matchAtArrival) goToNextMatch(match);
  showSilence();
});

const socket = new LiveSocket(`/ws/lobbies/${page.dataset.code}/`, {
  opened: () => regions.refresh(),
  status: ({ state }) => {
    find(page, "#lobby-offline").hidden = state !== "reconnecting";
    showSilence();
  },
  frame: (frame) => {
    if (frame.type === "changed") regions.refresh();
    else if (frame.type === "next_match") goToNextMatch(`/matches/${frame.match}/`);
    else chat.receive(frame);
  },
});

const chat = new ChatPanel(page, (message) => {
  const id = newCommandId();
  socket.send({ ...message, id });
  return id;
});

function showSilence() {
  const why = page.querySelector("[data-no-chat]")?.getAttribute("data-no-chat") ?? null;
  chat.setSilence(socket.status.state === "open" ? why : gettext("Connecting…"));
}

const controller = controllerAt(page.dataset.lobby ?? "");
const isController = find(page, "#is-controller", HTMLInputElement);
if (location.hash === "#controller") {
  // The shared screen's QR code says so. A link that is passed on from here must not.
  if (!controller.on) controller.toggle();
  history.replaceState(null, "", location.pathname);
}
isController.checked = controller.on;
isController.addEventListener("change", () => controller.toggle());

postInPlace(page, find(page, "#lobby-problem"), () => regions.refresh());
