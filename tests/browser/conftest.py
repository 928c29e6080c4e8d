import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import find_program

PATIENCE_MS = 30_000
# The shell goes first: a full browser draws a window for each context, which doubles the work.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


# Not for the whole session: Playwright's event loop would get in the way of Django's tests.
@pytest.fixture(scope="package")
def browser():
    chromium = find_program(*CHROMIUMS, install="tests/get-services.sh")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, site):
    """Opens pages that share no cookies. A script error or a policy violation fails the test."""
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(**options):
        context = browser.new_context(**{"base_url": site.url, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: errors.append(failure.error.stack or failure.error))
        context.on("console", note_violation)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
