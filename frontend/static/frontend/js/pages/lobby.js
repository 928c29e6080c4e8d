import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { ChatPanel } from "../live/chat.js";
import { goToNextMatch, myMatchIn } from "../live/next-match.js";
import { LiveRegions } from "../live/regions.js";
import { LiveSocket, newCommandId } from "../live/socket.js";

const page = find(document, "#lobby");

// Whoever comes back to the lobby during their match has chosen to, and is not sent on again.
const matchAtArrival = myMatchIn(page);

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const regions = new LiveRegions(100, () => {
  const match = myMatchIn(page);
  if (match && match !== matchAtArrival) goToNextMatch(match);
});

const socket = new LiveSocket(`/ws/lobbies/${page.dataset.code}/`, {
  opened: () => regions.refresh(),
  status: ({ state }) => {
    find(page, "#lobby-offline").hidden = state !== "reconnecting";
    chat.setSilence(state === "open" ? (page.dataset.noChat ?? null) : gettext("Connecting…"));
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

// A setting takes effect as it is chosen. Without scripts there is a button.
page.addEventListener("change", ({ target }) => {
  const form = target instanceof Element && target.closest("#settings-form");
  if (form instanceof HTMLFormElement) form.requestSubmit();
});

// Posting in the background keeps the socket, the scroll position and half-typed chat.
page.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && "inPlace" in form.dataset)) return;
  event.preventDefault();
  const problem = find(page, "#lobby-problem");
  try {
    const body = new FormData(form, event.submitter);
    const response = await fetch(form.action, { method: "POST", body, headers: { "X-Live": "1" } });
    problem.textContent = response.status === 409 ? await response.text() : "";
    if (!response.ok && response.status !== 409) location.reload();
  } catch {
    problem.textContent = gettext("No connection. Try again.");
  }
  if (problem.textContent) form.reset();
  regions.refresh();
});
