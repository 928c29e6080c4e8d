"""Back, reload, a second tab and a second tap, in a browser with its back-forward cache on."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.conftest import CHROMIUMS, PATIENCE_MS, QUIET
from tests.browser.contexts import close_page
from tests.support.latency_proxy import LatencyProxy
from tests.support.services import find_program, wait_until

# Playwright would wait for the first tap's page before it made the second.
TAP_TWICE = "button => { button.click(); setTimeout(() => button.click(), 300); }"


@pytest.fixture(scope="module")
def browser(browser):
    """Playwright turns the cache off, and the headless shell has to be asked for it."""
    with browser.browser_type.launch(
        executable_path=find_program(*CHROMIUMS, install="tests/get-services.sh"),
        args=[*QUIET, "--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    ) as with_cache:
        yield with_cache


def ids(site, table):
    return set(site.query(f"SELECT id FROM {table}"))


def open_lobby(site):
    return site.sign_up().post("lobbies/", game="mall")["code"]


def seats(site, code):
    return len(site.anonymous().get(f"lobbies/{code}/")["seats"])


def test_old_pages_still_work(new_page, site):
    code, page = open_lobby(site), new_page()
    page.goto(f"/lobbies/{code}/")
    other_tab = page.context.new_page()
    other_tab.goto("/tutorial/")
    other_tab.evaluate("addEventListener('pageshow', e => { document.title = e.persisted })")
    lessons = []
    for _time in range(2):  # the first makes a guest, and with that a new CSRF token
        other_tab.locator("main form button").first.click()
        other_tab.wait_for_url("**/tutorial/*/")
        lessons.append(other_tab.url)
        other_tab.go_back(wait_until="commit")
        wait_until(lambda: other_tab.title() == "true", "the cached page", PATIENCE_MS / 1000)
    assert lessons[0] != lessons[1]
    page.get_by_role("button", name="Join in").click()
    expect(page.get_by_role("button", name="I am ready")).to_be_visible()

    people.sign_up(other_tab)
    other_tab.goto("/accounts/tokens/")
    other_tab.get_by_role("button", name="Make a token").click()
    expect(other_tab.get_by_label("Your new token")).to_be_visible()
    other_tab.reload()
    expect(other_tab.get_by_role("button", name="Revoke")).to_have_count(1)


def test_two_taps_on_a_slow_line_make_one_guest_one_seat_and_one_lobby(new_page, site):
    code = open_lobby(site)
    before = {table: ids(site, table) for table in ("games_player", "lobbies_lobby")}
    with LatencyProxy(site, 0.7) as slow:
        for path, button in [(f"/lobbies/{code}/", "Join in"), ("/lobbies/", "Open a lobby")]:
            page, sent = new_page(base_url=slow.url), []
            page.goto(path)
            page.on("request", lambda request, sent=sent: sent.append(request.method))
            page.get_by_role("button", name=button).evaluate(TAP_TWICE)
            expect(page.get_by_role("button", name="Leave")).to_be_visible()
            assert sent.count("POST") == 2
            close_page(page)
    assert seats(site, code) == 2
    assert [len(ids(site, table) - old) for table, old in before.items()] == [2, 1]


def test_eight_at_once_get_one_answer(site):
    with httpx.Client(base_url=site.url, trust_env=False, verify=False, timeout=30) as visitor:
        visitor.get("/lobbies/")
        token = visitor.cookies["csrftoken"]
    headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Idempotency-Key": token}

    def start_a_run(_number):
        answer = httpx.post(
            f"{site.url}/maze/", headers=headers, trust_env=False, verify=False, timeout=30
        )
        return answer.json()["id"], answer.cookies["sessionid"]

    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(start_a_run, range(8)))) == 1
