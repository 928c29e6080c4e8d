"""axe-core on every page, at a phone's width, for WCAG 2.2 AA."""

import os
from pathlib import Path

import pytest

from tests.browser.people import PHONE
from tests.support.cast import OPEN_PAGES

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PAGES = {
    "anonymous": [page for page in OPEN_PAGES if not page.startswith("/matches/{match}")],
    "host": [
        *("/matches/{match}/", "/lobbies/{code}/", "/players/host/", "/accounts/", "/nowhere/"),
        *("/accounts/password/", "/accounts/tokens/", "/accounts/muted/", "/accounts/data/"),
        *("/accounts/delete/", "/lobbies/NOSUCH/"),
    ],
    "designer": ["/admin/games/tileset/", "/admin/games/tileset/{tile_set}/change/"],
}
FRAGMENTS = {"/matches/{over}/result/"}  # checked as part of the pages that load them


@pytest.fixture
def axe():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `npm ci` to get axe-core.")
    return AXE.read_text()


@pytest.mark.parametrize("role", PAGES)
def test_no_page_breaks_a_rule_or_scrolls_sideways(role, axe, new_page, site_with_cast):
    site, sessions, names = site_with_cast
    page = new_page(**PHONE, base_url=site.url)
    page.context.add_cookies([{"name": "sessionid", "value": sessions[role], "url": site.url}])
    faults = []
    for path in sorted(set(PAGES[role]) - FRAGMENTS):
        if role == "anonymous":  # the Maze page has made a guest of them
            page.context.clear_cookies()
        page.goto(path.format(**names), wait_until="networkidle")
        page.evaluate(axe)
        report = page.evaluate(
            "runOnly => axe.run({runOnly, resultTypes: ['violations']})", STANDARDS
        )
        faults += [
            f"{path}: {rule['id']} at {node['target']}"
            for rule in report["violations"]
            for node in rule["nodes"][:3]
        ]
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["viewport"]["width"]:
            faults.append(f"{path}: wider than the screen")
    assert not faults, "\n".join(faults)
