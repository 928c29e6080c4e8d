from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import contexts
from tests.support.services import find_program

PATIENCE_MS = 60_000
# The shell goes first: a full browser draws a window for each context, which doubles the work.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Fewer processes pass fewer messages.
THRIFTY = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]


# Not for the whole session: Playwright's event loop would get in the way of Django's tests.
@pytest.fixture(scope="package")
def browser():
    chromium = find_program(*CHROMIUMS, install="tests/get-services.sh")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *THRIFTY])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, site):
    """Opens pages that share no cookies. A script error or a policy violation fails the test.

    Drawing frames is what a test costs most, so a page asks for reduced motion unless it is given
    `people.MOVING`. A click or a choice waits for the page's scripts. The page's context will serve
    later tests, so it must get no script or listener of this one's. An `impatient` page has a
    context of its own, with an empty cache, and waits for no scripts.
    """
    errors = []

    def note_error(failure):
        errors.append(failure.error.stack or failure.error)

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(*, impatient=False, **options):
        options = {"base_url": site.url, "reduced_motion": "reduce", **options}
        if impatient:
            page = afterwards.enter_context(browser.new_context(**options)).new_page()
        else:
            page = contexts.open_page(browser, options)
            afterwards.callback(contexts.hand_back, page.context, options)
        page.context.set_default_timeout(PATIENCE_MS)
        for event, listener in (("weberror", note_error), ("console", note_violation)):
            page.context.on(event, listener)
            afterwards.callback(page.context.remove_listener, event, listener)
        return page

    with ExitStack() as afterwards:
        yield open_page
    assert errors == []
