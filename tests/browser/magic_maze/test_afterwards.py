"""From a result to the next match."""

import pytest
from playwright.sync_api import expect

from tests.browser.magic_maze.board import Board
from tests.browser.people import PHONE
from tests.support.latency_proxy import LatencyProxy
from tests.support.play import play_to_the_end


@pytest.fixture
def won_level(site, visitor):
    """A host and a friend, with their pages and the match of level 1 that they have won."""
    (host, desk), (friend, phone) = visitor(), visitor(**PHONE)
    code = host.post("lobbies/", game="tabletop", private=True, clock_seconds=None)["code"]
    friend.post(f"lobbies/{code}/join/")
    match_id = host.post(f"lobbies/{code}/start/")["match"]
    with host.socket(match_id) as first, friend.socket(match_id) as second:
        play_to_the_end(site, match_id, [first, second])
    return host, desk, phone, code, match_id


def test_the_next_host_takes_over_on_the_result_screen_and_starts_the_next_level(won_level):
    host, _desk, phone, code, match_id = won_level
    result = Board.open(phone, match_id).part("result")
    expect(result).to_contain_text(f"when {host.name} starts it")

    expect(result.locator("[data-part=team-card] li")).to_have_count(2)

    host.post(f"lobbies/{code}/leave/")
    result.get_by_role("button", name="Next: level 2").tap()

    expect(phone.get_by_role("heading", level=1, include_hidden=True)).to_contain_text("2")
    expect(phone.locator("main")).to_contain_text("by the exit of their own colour")


def test_a_phone_that_slept_through_the_rematch_follows_when_it_wakes(site, won_level):
    _host, desk, phone, _code, match_id = won_level
    with LatencyProxy(site, round_trip_s=0) as proxy:
        phone.goto(f"{proxy.url}/matches/{match_id}/")
        expect(Board(phone).part("result")).to_contain_text("opens by itself")
        proxy.hold()
        expect(phone.locator("[data-part=reconnecting]")).to_be_visible()

        Board.open(desk, match_id).part("result").get_by_role("button", name="Rematch").click()
        desk.wait_for_url(lambda url: "/matches/" in url and match_id not in url)
        proxy.release()

        phone.wait_for_url(f"**/matches/{desk.url.split('/')[-2]}/")


def test_after_a_loss_a_small_phone_shows_the_rematch_and_a_tip(visitor, start_kiosk):
    player, phone = visitor(**PHONE | {"viewport": {"width": 360, "height": 640}})
    match_id = start_kiosk(player, bots=1, clock_seconds=5, difficulty="hard")
    result = Board.open(phone, match_id).part("result")
    expect(result.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)
    expect(result.locator("[data-part=tips] li").first).to_be_in_viewport(ratio=1)
