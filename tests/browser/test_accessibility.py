"""axe-core on every page, for WCAG 2.2 AA: on a phone, on a desktop, and at 400 % zoom."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.data import standard_layout
from tests.support.cast import OPEN_PAGES

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# To preload styles, axe would put them inline, which the site's policy forbids.
RUN = "runOnly => axe.run({runOnly, preload: false, resultTypes: ['violations']})"
PHONE, DESKTOP, ZOOMED, NARROWEST = (390, 844), (1280, 800), (320, 256), (320, 568)
DESIGN_PAGES = ["", "add/", "import/", "{pk}/change/"]
PAGES = {
    "anonymous": [page for page in OPEN_PAGES if not page.startswith("/matches/{match}")],
    "host": [
        *("/lobbies/{code}/", "/lobbies/NOSUCH/", "/players/host/", "/accounts/", "/nowhere/"),
        *("/accounts/password/", "/accounts/tokens/", "/accounts/muted/", "/accounts/data/"),
        *("/accounts/delete/", "/leaderboards/", "/records/", "/matches/{won}/"),
        *("/matches/{won}/replay/", "/accounts/friends/", "/accounts/notices/"),
        *("/parties/", "/parties/{party}/screen/", "/parties/{party}/controls/"),
        *("/matches/{won}/people/", "/matches/{won}/people/player/report/"),
    ],
    "admin": [
        *("/admin/", "/admin/games/player/", "/admin/lobbies/lobby/", "/admin/games/match/"),
        "/admin/games/match/{won}/change/",
        *(f"/admin/games/tileset/{page}".replace("pk", "tile_set") for page in DESIGN_PAGES),
        *(f"/admin/games/mazelayout/{page}".replace("pk", "layout") for page in DESIGN_PAGES),
    ],
}
FRAGMENTS = {"/matches/{over}/result/"}  # checked as part of the pages that load them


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
        page = new_page(base_url=site.url, reduced_motion="reduce")
        page.context.add_cookies([{"name": "sessionid", "value": sessions[role], "url": site.url}])
        return page, lambda: check(page)

    yield open_as
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "role", ["anonymous", "host", pytest.param("admin", marks=pytest.mark.long)]
)
def test_no_page_breaks_a_rule_or_scrolls_sideways(role, audit, site_with_cast):
    page, check = audit(role)
    for path in sorted(set(PAGES[role]) - FRAGMENTS):
        if role == "anonymous":  # the Maze page has made a guest of them
            page.context.clear_cookies()
        answer = page.goto(path.format(**site_with_cast[2]), wait_until="networkidle")
        assert answer.ok or path in ("/nowhere/", "/lobbies/NOSUCH/"), path
        check()


def test_nor_does_a_match_in_play_or_its_dialogs(audit):
    page, check = audit("host")
    page.goto("/")
    page.get_by_role("button", name="Play with bots").click()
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


@pytest.mark.parametrize("name", ["403", "403_csrf", "429", "500"])
def test_nor_does_an_error_page(name, audit, site_with_cast):
    render = "from django.template.loader import render_to_string as render"
    html = site_with_cast[0].shell(f"{render}; print(render('{name}.html'))")
    page, check = audit("anonymous")
    page.route("**/error/", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("/error/")
    expect(page.get_by_role("link", name="Back to the games")).to_be_visible()
    check()
