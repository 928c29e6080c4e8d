/** Notes what happens on a page, for the test that drives it. It changes nothing. */

{
  // The tab's storage outlasts the page.
  const note = (error) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${error}\n`;
  };
  const onError = ({ message, filename, target }) => {
    // Leaving cancels what was being fetched ahead. The page that needs it asks again.
    if (target.matches?.("[rel=prefetch], [rel=modulepreload]")) return;
    note(message ? `${message} in ${filename}` : `${target.src ?? target.href} did not load`);
  };
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));

  const onClick = ({ target }) => {
    if (target.closest(sessionStorage.aimedAt ?? ":not(*)")) sessionStorage.removeItem("aimedAt");
  };
  addEventListener("click", onClick, true);

  const tried = { sockets: 0, requests: 0 };
  const counted = (kind, trap) => ({
    [trap](...call) {
      tried[kind]++;
      return Reflect[trap](...call);
    },
  });
  window.WebSocket = new Proxy(WebSocket, counted("sockets", "construct"));
  window.fetch = new Proxy(fetch, counted("requests", "apply"));
  window.watched = { tried };

  addEventListener("DOMContentLoaded", async () => {
    const main = document.querySelector("script[src*='magic-maze/main']")?.src;
    if (!main) return;
    window.watched.marks = await import(new URL("view/marks.js", main));
    window.watched.main = await import(main);
  });
}
