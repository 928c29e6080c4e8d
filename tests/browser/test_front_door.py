"""The first screen, sharing, and the site as an app."""

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.site import Site

CONTROLS_IN_SIGHT = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .map((control) => control.getBoundingClientRect())
  .filter((box) => box.width > 0 && box.top < innerHeight).length"""
ADD_A_SHARE_BUTTON = """() => document.querySelector("h1").insertAdjacentHTML(
  "afterend", '<button data-share="/daily/" data-share-text="Beat me">Share</button>')"""


def test_a_phones_first_screen_has_three_doors_today_and_at_most_twelve_controls(new_page, site):
    site.sign_up().post("lobbies/", game="mall")  # which the page lists, further down
    page = new_page(**PHONE)
    page.goto("/")
    for part in (".front-door .scene", ".front-door .primary"):
        expect(page.locator(part)).to_have_count(3)
        expect(page.locator(part).last).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("New in")).to_be_in_viewport()
    expect(page.locator("#home-now .button").first).to_be_attached()
    assert page.evaluate(CONTROLS_IN_SIGHT) <= 12


def test_share_uses_the_sheet_and_copies_where_there_is_none(new_page, site):
    page = new_page()
    page.context.grant_permissions(["clipboard-read"])
    page.goto("/play/maze/")
    page.evaluate(ADD_A_SHARE_BUTTON)
    page.evaluate("() => { navigator.share = async (what) => { window.shared = what; }; }")
    page.get_by_role("button", name="Share").click()
    assert page.evaluate("window.shared") == {"text": "Beat me", "url": f"{site.url}/daily/"}

    page.evaluate("navigator.share = undefined")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    assert page.evaluate("navigator.clipboard.readText()") == f"Beat me\n{site.url}/daily/"


def test_with_the_site_out_of_reach_it_shows_a_page_of_its_own(new_page, tmp_path):
    with Site(tmp_path) as site:
        page = new_page(impatient=True, base_url=site.url, locale="de")
        page.goto("/")
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.goto("/daily/")
    expect(page.get_by_role("heading", name="Keine Verbindung")).to_be_visible()
    expect(page.get_by_role("link")).to_have_css("background-color", "rgb(255, 215, 0)")


def test_a_page_that_was_left_open_reloads_after_an_upgrade_and_only_then(new_page):
    come_back = "window.isOld = true; document.dispatchEvent(new Event('visibilitychange'))"
    page = new_page()
    page.goto("/play/maze/")
    with page.expect_response("**/healthz"):
        page.evaluate(come_back)
    page.route("**/healthz", lambda route: route.fulfill(headers={"X-Static-Version": "newer"}))
    assert page.evaluate("window.isOld")
    with page.expect_navigation():
        page.evaluate(come_back)
    assert not page.evaluate("window.isOld")
