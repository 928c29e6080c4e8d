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

// While somebody reads or waits, the games come into the cache, so that none loads in its countdown.
addEventListener("load", () => {
  const ahead = document.querySelector('meta[name="fetch-ahead"]');
  if (!(ahead instanceof HTMLMetaElement)) return;
  for (const name of ahead.content.split(" ")) {
    const link = document.createElement("link");
    // A prefetch goes on when the page is left. Safari has none, and takes only the scripts.
    const isPreloaded = name.endsWith(".js") && !link.relList.supports("prefetch");
    link.rel = isPreloaded ? "modulepreload" : "prefetch";
    link.href = ahead.dataset.root + name;
    link.setAttribute("fetchpriority", "low");
    document.head.append(link);
  }
});
