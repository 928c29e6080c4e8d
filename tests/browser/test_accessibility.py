"""axe-core on every page, for WCAG 2.2 AA: on a phone, on a desktop, and at 400 % zoom."""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.data import standard_layout
from tests.support.audited_pages import PAGES, WAITING

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# To preload styles, axe would put them inline, which the site's policy forbids.
RUN = "runOnly => axe.run({runOnly, preload: false, resultTypes: ['violations']})"
PHONE, DESKTOP, ZOOMED, NARROWEST = (390, 844), (1280, 800), (320, 256), (320, 568)
ENTER_THE_QUEUE = """
from datetime import UTC, datetime, timedelta
later = datetime.now(UTC) + timedelta(hours=1)
player = Player.objects.get(username="spectator")
QueueTicket.objects.create(player=player, game="race", since=later, kept_until=later, rating=0)
"""
LEAD_ON = set()
RENDER = """
import json
from django.template.loader import render_to_string
print(json.dumps([render_to_string(f"{name}.html") for name in ("403", "403_csrf", "429", "500")]))
"""


@pytest.fixture
def audit(new_page, site_with_cast):
    """Gives a page for a role, and a check of what it shows. Any fault fails the test."""
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `npm ci` to get axe-core.")
    site, sessions, _names = site_with_cast
    faults = []

    def check(page):
        page.evaluate(AXE.read_text())
        for width, height in (PHONE, ZOOMED, NARROWEST, DESKTOP):
            page.set_viewport_size({"width": width, "height": height})
            place = f"{page.url} at {width} px"
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append(f"{place}: wider than the screen")
            if (width, height) in (PHONE, DESKTOP):
                for rule in page.evaluate(RUN, STANDARDS)["violations"]:
                    faults.extend(f"{place}: {rule['id']} at {n['target']}" for n in rule["nodes"])

    def open_as(role):
        page = new_page(base_url=site.url)
        page.context.add_cookies([{"name": "sessionid", "value": sessions[role], "url": site.url}])
        return page, lambda: check(page)

    yield open_as
    assert not faults, "\n".join(faults)


@pytest.mark.timeout(600)  # dozens of pages
@pytest.mark.parametrize("role", PAGES)
def test_no_page_breaks_a_rule_or_scrolls_sideways(role, audit, site_with_cast):
    page, check = audit(role)
    for path in sorted(PAGES[role]):
        if role == "anonymous":  # the Maze page has made a guest of them
            page.context.clear_cookies()
        answer = page.goto(path.format(**site_with_cast[2]), wait_until="networkidle")
        assert answer.ok or path in ("/nowhere/", "/lobbies/NOSUCH/"), path
        assert not answer.request.redirected_from or path in LEAD_ON, path
        check()


def test_nor_does_a_match_in_play_or_its_dialogs(audit):
    page, check = audit("host")
    page.goto("/play/magic-maze/")
    page.get_by_role("button", name="With bots").first.click()
    expect(page.locator("[data-part=match]")).to_have_attribute("data-status", "playing")
    check()
    for key in ("?", "l"):
        page.keyboard.press(key)
        expect(page.get_by_role("dialog")).to_be_visible()
        check()
        page.keyboard.press("Escape")


def test_nor_does_an_imports_preview(audit):
    page, check = audit("designer")
    page.goto("/admin/games/mazelayout/import/")
    page.get_by_label("Or paste it here").fill("\n".join(standard_layout().grid))
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("canvas")).to_be_visible()
    check()


def test_nor_does_the_queue(audit, site_with_cast):
    page, check = audit("spectator")
    # However long the check takes, no table calls.
    standing = {"type": "queue", "status": "waiting", "waiting": 2, "starts_in_ms": 600_000}
    page.route_web_socket(re.compile("/ws/"), lambda socket: socket.send(json.dumps(standing)))
    site_with_cast[0].shell(ENTER_THE_QUEUE)
    page.goto(WAITING)
    expect(page.get_by_text("1 other is waiting.")).to_be_visible()
    check()


def test_nor_does_an_error_page(audit, site_with_cast):
    page, check = audit("anonymous")
    for number, html in enumerate(json.loads(site_with_cast[0].shell(RENDER))):
        answer = {"body": html, "content_type": "text/html"}
        page.route(f"**/error/{number}/", lambda route, _request, it=answer: route.fulfill(**it))
        page.goto(f"/error/{number}/")
        expect(page.get_by_role("link", name="Back to the games")).to_be_visible()
        check()
