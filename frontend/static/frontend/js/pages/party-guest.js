/** Waiting in a party, on its page or on any other: the next round calls. */

import { goToNextMatch, myMatchIn } from "../live/next-match.js";
import { LiveRegions } from "../live/regions.js";
import { LiveSocket } from "../live/socket.js";

// Hundreds of phones wait at once, and the socket brings the news.
const POLL_MS = 30_000;

const page = document.getElementById("party");
const code =
  page?.dataset.code ??
  document.querySelector("[data-party-code]")?.getAttribute("data-party-code");

// Whoever comes back here during their match has chosen to, and is not sent on again.
const matchAtArrival = page && myMatchIn(page);
const followMyMatch = () => {
  const match = page && myMatchIn(page);
  if (match && match !== matchAtArrival) goToNextMatch(match);
};
const regions = page && new LiveRegions(500, followMyMatch, { pollMs: POLL_MS });

addEventListener("pageshow", ({ persisted }) => persisted && page && location.reload());

new LiveSocket(`/ws/parties/${code}/`, {
  opened: () => regions?.refresh(),
  frame: (frame) => {
    if (frame.type === "changed") regions?.refresh();
    else if (frame.type === "next_match") goToNextMatch(`/matches/${frame.match}/`);
  },
});
