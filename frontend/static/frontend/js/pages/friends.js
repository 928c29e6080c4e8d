/** Keeps the list of who is online fresh. */

import { LiveRegions } from "../live/regions.js";

const regions = new LiveRegions(1000);
document.addEventListener("visibilitychange", () => document.hidden || regions.refresh());
