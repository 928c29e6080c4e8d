/**
 * The service worker. It keeps one page, for when the site cannot be reached. All else comes
 * from the network, so that it can never serve an old script.
 */

/** @type {any} TypeScript cannot load a worker's types beside a page's. */
const worker = self;
/** @type {{cache: string, page: string, styles: string[]}} From `frontend/views/app.py`. */
const offline = worker.offline;

async function keepOfflinePage() {
  await (await caches.open(offline.cache)).addAll([offline.page, ...offline.styles]);
  await worker.skipWaiting();
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name !== offline.cache);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  // A page's request then leaves while this worker is still waking up.
  await worker.registration.navigationPreload?.enable();
}

/** @param {string} url */
const kept = (url) => caches.match(url, { ignoreVary: true });

/** @param {{request: Request, preloadResponse?: Promise<Response | undefined>}} event */
async function pageOrOffline({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return kept(offline.page);
  }
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepOfflinePage());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(pageOrOffline(event));
  else if (url.endsWith("?offline")) event.respondWith(kept(url).then((it) => it ?? fetch(url)));
};
