/** The site as an installed app, which may stay open for weeks. */

import { serverAnswers } from "../live/retry.js";

// Plain HTTP has no service workers, and a private window may refuse one.
addEventListener("load", () =>
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {}),
);

// Asking reloads the page if the site was upgraded meanwhile, which would lose what was typed.
let hasInput = false;
addEventListener("input", () => (hasInput = true), { once: true });
document.addEventListener("visibilitychange", () => document.hidden || hasInput || serverAnswers());

// Safari has no prefetch, but takes the games' scripts ahead in this way.
addEventListener("load", () => {
  for (const link of document.querySelectorAll("link")) {
    const isIgnored = link.rel === "prefetch" && !link.relList.supports("prefetch");
    if (isIgnored && link.href.endsWith(".js")) link.rel = "modulepreload";
  }
});
