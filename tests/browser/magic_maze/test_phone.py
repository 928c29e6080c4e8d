"""Whole matches by touch, and the page in the smallest windows."""

import pytest
from playwright.sync_api import expect

from tests.browser.magic_maze.board import Board
from tests.browser.magic_maze.devices import Thumb, play
from tests.browser.people import PHONE

TOO_SMALL_TO_TAP = """() => [...document.querySelectorAll("main :is(button, a, input)")]
  .filter((each) => each.checkVisibility())
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 40)
  .map((each) => each.outerHTML)"""
TOO_SMALL_TO_READ = """() => [...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility() && each.textContent.trim())
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12)
  .map((each) => each.outerHTML)"""


def test_a_real_mall_is_won_by_touch_upright_and_sideways_on_squares_large_enough(
    site, visitor, start_level
):
    player, page = visitor(**PHONE)
    match_id = start_level(player, 1)
    board = Board.open(page, match_id)
    thumb = Thumb(board)

    play(site, match_id, [thumb], until=lambda state: state.alarm)
    board.until("view.lens().size >= 40")
    page.get_by_role("button", name="Fit the whole mall").tap()
    board.until("view.lens().size < 40 && !view.signposts.length && !view.smallMap")
    page.get_by_role("button", name="Follow the hero").tap()
    board.until("view.lens().size >= 40 && view.smallMap")
    page.set_viewport_size({"width": 844, "height": 390})
    play(site, match_id, [thumb])

    assert site.state(match_id).status == "won"
    assert thumb.signposts_tapped


@pytest.mark.parametrize("bots", [0, 7])
def test_the_board_stays_playable_at_320_pixels_and_at_400_percent_zoom(site, visitor, bots):
    player, page = visitor(**PHONE)
    board = Board.open(page, player.start_match(bots=bots, game="mall"))
    board.wait_for_status("playing")
    page.keyboard.press("1")

    for width, height in ((390, 844), (320, 568), (568, 320), (320, 256), (320, 180)):
        page.set_viewport_size({"width": width, "height": height})
        box = board.part("board").bounding_box()
        assert min(box["width"], box["height"]) >= 180
        board.until("view.lens().size >= 40")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate(TOO_SMALL_TO_TAP) == []
        assert page.evaluate(TOO_SMALL_TO_READ) == []
        for name in ("board", "clock", "purple"):
            expect(board.part(name)).to_be_in_viewport(ratio=0.99)
