/** Waiting on a party's page: for the next round, or to be let back in. */

import { find } from "../dom.js";
import { goToNextMatch, myMatchIn } from "../live/next-match.js";
import { LiveRegions } from "../live/regions.js";
import { LiveSocket } from "../live/socket.js";

// Hundreds of phones wait at once, and the socket brings the news.
const POLL_MS = 30_000;

const page = find(document, "#party");

// Whoever comes back here during their match has chosen to, and is not sent on again.
const matchAtArrival = myMatchIn(page);
const followMyMatch = () => {
  const match = myMatchIn(page);
  if (match && match !== matchAtArrival) goToNextMatch(match);
};
const regions = new LiveRegions(500, followMyMatch, { pollMs: POLL_MS });

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

new LiveSocket(`/ws/parties/${page.dataset.code}/`, {
  opened: () => regions.refresh(),
  frame: (frame) => {
    if (frame.type === "changed") regions.refresh();
    else if (frame.type === "next_match") goToNextMatch(`/matches/${frame.match}/`);
  },
});
