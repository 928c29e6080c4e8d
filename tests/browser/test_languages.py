"""The switch, a table of two languages, right to left, long words, and an old browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.magic_maze.board import Board
from tests.browser.maze.runner import GOLD, Runner, centre
from tests.browser.people import log_in

NARROWEST = {"viewport": {"width": 320, "height": 568}}
STICKING_OUT = """() => [...document.querySelectorAll("html, main, section, .panel, .table")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.className || each.tagName)"""


def expect_language(page, language):
    expect(page.locator("html")).to_have_attribute("lang", language)


def is_left_of(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return one["x"] + one["width"] <= other["x"] + 1


def test_a_choice_holds_after_back_after_a_reload_and_in_another_tab(new_page, site_with_cast):
    """Nobody else asks this server for French, so the switch finds no compiled catalogue."""
    page = new_page(base_url=site_with_cast[0].url, locale="es-MX")
    other_tab = page.context.new_page()
    other_tab.goto("/tutorial/")
    page.goto("/rules/maze/")
    expect_language(page, "es")
    page.goto("/leaderboards/?game=sprint")
    address = page.url

    page.locator(".languages summary").click()
    page.get_by_role("button", name="Français").click()
    expect(page.get_by_role("heading", name="Classements")).to_be_visible()
    page.reload()
    expect_language(page, "fr")
    assert page.url == address
    page.evaluate("history.go(-2)")
    expect(page.get_by_role("heading", name="Règles du Labyrinthe")).to_be_visible()
    other_tab.evaluate("dispatchEvent(new Event('focus'))")  # headless tabs never lose it
    expect_language(other_tab, "fr")


def test_each_at_a_table_reads_their_own_language(site, new_page):
    players = ada, ben = site.sign_up(), site.sign_up()
    pages = german, arabic = [new_page(locale=each, **NARROWEST) for each in ("de", "ar")]
    code = ada.post("lobbies/", game="mall", private=True, clock_seconds=None)["code"]
    ben.post(f"lobbies/{code}/join/")
    for page, player in zip(pages, players, strict=True):
        log_in(page, player.name)
        page.goto(f"/lobbies/{code}/")
        expect(page.locator(".chat-form input")).to_be_enabled()
    german.get_by_role("button", name="Viel Glück!").click()
    expect(arabic.get_by_role("log")).to_contain_text("بالتوفيق!")
    expect(german.get_by_role("log")).to_contain_text("Viel Glück!")

    ada.post(f"lobbies/{code}/start/")
    for page, objective in zip(pages, ("Erkundet", "استكشفوا"), strict=True):
        Board(page).wait_for_status("playing")
        expect(page.locator("[data-part=objective]")).to_contain_text(objective)
    german.locator("[data-part=menu-button]").click()
    german.get_by_role("button", name="Aufgeben vorschlagen").click()
    expect(arabic.locator("main")).to_contain_text(re.compile(f"{ada.name}.? يريد الاستسلام"))


def test_an_arabic_page_runs_right_to_left_around_a_board_and_arrows_that_do_not(site, new_page):
    page = new_page(locale="ar", **NARROWEST)
    runner = Runner(page, site).start()
    assert is_left_of(runner.part("help-button"), runner.part("mute"))
    assert is_left_of(runner.part("west"), runner.part("east"))
    assert runner.pixel(centre(runner.state.setup.layout.goals[0])) == GOLD

    page.goto("/tutorial/")
    page.locator("main .primary").click()
    board = Board(page)
    board.wait_for_status("playing")
    assert is_left_of(board.part("west"), board.part("east"))
    assert board.point((0, 0))[0] < board.point((1, 0))[0]


@pytest.mark.parametrize("language", ["de", "pt-BR", "ar"])
def test_long_words_fit_the_narrowest_phone(language, new_page, site_with_cast):
    site, _sessions, names = site_with_cast
    page = new_page(base_url=site.url, locale=language, **NARROWEST)
    for path in ("/", "/rules/maze/", "/players/host/", "/lobbies/{code}/", "/leaderboards/"):
        page.goto(path.format(**names))
        assert page.evaluate(STICKING_OUT) == [], path
    page.locator(".site-menu").click()
    expect(page.locator(".account-nav")).to_be_visible()
    assert page.evaluate(STICKING_OUT) == []


def test_only_a_browser_that_is_too_old_is_told_so(new_page):
    def lacking_a_unit(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace("dvh", "unknown"))

    page = new_page()
    message = page.get_by_text("This browser is too old")
    page.goto("/tutorial/")
    expect(message).to_be_hidden()
    page.route("**/css/site*.css", lacking_a_unit)
    page.reload()
    expect(message).to_be_in_viewport()
