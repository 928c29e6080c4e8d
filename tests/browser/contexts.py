"""Browser contexts that pass from test to test, with their cache of the site's scripts."""

from contextlib import suppress

from playwright.sync_api import Error

MOST_SPARE = 12
# Playwright waits for a control to be enabled, but not for the scripts that listen to it.
DISABLED_WHILE_LOADING = """
new MutationObserver((_changes, observer) => {
  const root = document.documentElement;
  if (!root) return;
  observer.disconnect();
  if (document.readyState !== "loading") return;
  root.setAttribute("aria-disabled", "true");
  addEventListener("DOMContentLoaded", () => root.removeAttribute("aria-disabled"));
}).observe(document, { childList: true });
"""

_spare = []  # with their browser and options, the longest unused first


def open_page(browser, options):
    """A page that has no cookies and nothing stored."""
    for index, (its_browser, its_options, context) in reversed([*enumerate(_spare)]):
        if (its_browser, its_options) == (browser, options):
            del _spare[index]
            return _page_of_a_stranger(context, options["base_url"])
    # Playwright cannot intercept the pages that a service worker fetches.
    context = browser.new_context(**{"service_workers": "block", **options})
    context.add_init_script(DISABLED_WHILE_LOADING)
    return context.new_page()


def _page_of_a_stranger(context, origin):
    context.clear_cookies()
    context.clear_permissions()
    context.set_offline(False)
    page = context.new_page()
    session = context.new_cdp_session(page)
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})
    session.detach()
    return page


def close_page(page):
    """Chromium drops a close that meets a page's navigation (crbug.com/536385539).

    A plain `page.close()` then waits for ever. This kind waits for nothing, so it can ask again.
    """
    while not page.is_closed():
        with suppress(Error), page.expect_event("close", timeout=1000):
            page.close(run_before_unload=True)


def hand_back(context, options):
    context.unroute_all(behavior="ignoreErrors")
    for page in context.pages:
        close_page(page)
    _spare[:] = [each for each in _spare if each[0].is_connected()]
    _spare.append((context.browser, options, context))
    if len(_spare) > MOST_SPARE:
        _spare.pop(0)[2].close()
