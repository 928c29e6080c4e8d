/** The daily's page shows the new day by itself after midnight. Loading it spends nothing. */

import { part } from "../dom.js";

const LOOK_EVERY_MS = 5000;

// Only differences of the device's clock count, so it may be wrong. A timer would stop in sleep.
const nextDayAt = Date.now() + Number(part("daily").dataset.nextInMs);
const showNewDay = () => !document.hidden && Date.now() > nextDayAt && location.reload();
setInterval(showNewDay, LOOK_EVERY_MS);
document.addEventListener("visibilitychange", showNewDay);
