/** Waiting for a table, on the queue's page or in a bar on any other. */

import { find, part, setText } from "../dom.js";
import { format, gettext, ngettext } from "../i18n.js";
import { LiveSocket } from "../live/socket.js";
import { playSound } from "../play/sound.js";

// Time to hear the call, which the next page would cut off.
const CALL_MS = 500;

const root = find(document, "[data-queue]");
const isOwnPage = root.dataset.queue === "page";
const news = part("queue-news", root);
const alone = root.hasAttribute("data-stays")
  ? gettext("Waiting for the others from your last game.")
  : gettext("Nobody else is waiting yet.");

let standing = { status: "", waiting: 0, startsAt: 0 };

const socket = new LiveSocket("/ws/queue/", {
  frame: ({ type, status, waiting, match, starts_in_ms }) => {
    if (type !== "queue") return;
    standing = { status, waiting, startsAt: performance.now() + starts_in_ms };
    if (status === "matched") call(`/matches/${match}/`);
    else if (status === "none") stop();
    else show();
  },
});
const ticking = setInterval(show, 250);

// A page that the browser has put aside must not hold the place.
addEventListener("pagehide", () => socket.close());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

function show() {
  if (!standing.status) return;
  const seconds = Math.max(0, Math.ceil((standing.startsAt - performance.now()) / 1000));
  const others = Math.max(0, standing.waiting - 1);
  const company = ngettext(
    "%(others)s other is waiting.",
    "%(others)s others are waiting.",
    others,
  );
  const sentences =
    standing.status === "cooling_off"
      ? [gettext("You left several games early, so your turn comes in %(seconds)s\u00a0s.")]
      : [others ? company : alone, gettext("It starts in %(seconds)s\u00a0s.")];
  setText(news, format(sentences.join(" "), { seconds, others }));
  if (!isOwnPage) return;
  root.querySelector("[data-part=queue-unrated]")?.toggleAttribute("hidden", others > 0);
  part("queue-now", root).hidden = standing.status !== "waiting";
  for (const [index, seat] of [...part("queue-seats", root).children].entries()) {
    seat.classList.toggle("vacant", index > others);
  }
}

/** @param {string} url */
function call(url) {
  clearInterval(ticking);
  socket.close();
  playSound("signal");
  document.title = news.textContent = `▶ ${gettext("Your match is ready!")}`;
  // A hidden tab waits, so that its title can be seen and its player does not count as there.
  const go = () => document.hidden || (isOwnPage ? location.replace(url) : location.assign(url));
  setTimeout(go, CALL_MS);
  document.addEventListener("visibilitychange", go);
}

function stop() {
  clearInterval(ticking);
  socket.close();
  if (isOwnPage) location.replace("/");
  else root.remove();
}
