/** A replay on a party's big screen. It goes back when the host shows something else. */

import { find, post } from "../dom.js";
import { stayAwake } from "../live/wake-lock.js";

const POLL_MS = 1000;

const bar = find(document, "[data-follows-screen]");
const party = `/parties/${encodeURIComponent(bar.dataset.followsScreen ?? "")}/`;

find(bar, "button").addEventListener("click", () => post(`${party}do/`, { do: "show:" }));

setInterval(async () => {
  stayAwake();
  const answer = await fetch(`${party}screen/`, { headers: { "X-Live": "1" } }).catch(() => null);
  const isOver = answer?.status === 404;
  if (isOver || (answer?.ok && !(await answer.text()).includes(location.pathname))) {
    location.replace(`${party}screen/`);
  }
}, POLL_MS);
