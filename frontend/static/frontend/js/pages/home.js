/** The home page: the time to the next dailies, and who is playing. */

import { find } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { LiveRegions } from "../live/regions.js";

const countdown = find(document, "[data-next-in-s]");
// Counted from the server's figure, since the device's clock may be wrong.
const nextAt = Date.now() + 1000 * Number(countdown.dataset.nextInS);

function tick() {
  const left = Math.ceil((nextAt - Date.now()) / 60_000);
  if (left <= 0) return location.reload();
  const time = { hours: Math.floor(left / 60), minutes: left % 60 };
  countdown.textContent = format(gettext("New in %(hours)s h %(minutes)s min"), time);
}

tick();
setInterval(() => document.hidden || tick(), 5000);
// Back may bring this page from before a game that it should know of.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

new LiveRegions(1000, undefined, { url: "/now/" });
