"""A shared screen, and phones as its controllers."""

import pytest
from playwright.sync_api import expect

from games.rules.commands import ACTIONS, Act
from games.rules.grid import is_direction, manhattan, step
from games.rules.magic_maze.view import legal
from tests.browser.magic_maze.board import SMALL_DESK, Board
from tests.browser.magic_maze.devices import Controller, play
from tests.browser.people import PHONE
from tests.support.play import shortest_way
from tests.support.services import wait_until

FEEL = "() => { window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern); }"
# The first seat's mark, which nothing else on the board has.
SHOWS_A_MARK = """() => {
  const canvas = document.querySelector("[data-part=board]");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(0xffffe500);
}"""


def sit_down(visitor, new_page, **options):
    """A host who has scanned the code of their lobby's screen."""
    host, phone = visitor(**PHONE)
    code = host.post("lobbies/", private=True, **options)["code"]
    tv = new_page(**SMALL_DESK)
    tv.goto(f"/lobbies/{code}/screen/")
    expect(tv.locator(".tv-people")).to_contain_text(host.name)
    phone.goto(f"/lobbies/{code}/#controller")
    expect(phone.locator("#is-controller")).to_be_checked()
    return code, tv, phone


@pytest.mark.long
def test_a_match_is_played_from_the_sofa_and_the_screen_follows_the_rematch(
    site, visitor, new_page, start_kiosk
):
    options = {"game": "mall", "tile_set": "kiosk-mall", "clock_seconds": None}
    _code, tv, phone = sit_down(visitor, new_page, **options)
    tv.evaluate("window.isSamePage = true")
    phone.get_by_role("button", name="Start").click()
    board = Board(phone)
    match_id = phone.url.split("/")[-2]
    board.wait_for_status("playing")
    expect(board.part("board")).to_be_hidden()

    made = play(site, match_id, [Controller(board)])

    assert {act.action for act in made} == set(ACTIONS)
    expect(tv.locator(".tv-result h2")).to_contain_text("Won")
    expect(tv.locator("[data-part=replay]")).to_contain_text("Replay")
    phone.get_by_role("button", name="Rematch").click()
    expect(tv.locator("[data-part=show][data-status=playing]")).to_be_attached()
    expect(tv.locator(".tv-result")).to_be_hidden()
    expect(phone.get_by_role("button", name="Show the board")).to_be_visible()
    assert tv.evaluate("window.isSamePage")


def test_a_controller_aims_on_the_screen_buzzes_and_gives_way_to_the_board(
    site, visitor, new_page, start_kiosk
):
    options = {"game": "tabletop", "tile_set": "kiosk-tabletop", "clock_seconds": None}
    code, tv, phone = sit_down(visitor, new_page, **options)
    friend = site.sign_up()
    friend.post(f"lobbies/{code}/join/")
    phone.get_by_role("button", name="Start").click()
    board = Board(phone)
    match_id, pad = phone.url.split("/")[-2], Controller(board)
    with friend.socket(match_id) as far_away:
        board.wait_for_status("playing")
        tv.reload()
        tv.locator("[data-part=show][data-status=playing]").wait_for()
        phone.evaluate(FEEL)
        state = site.state(match_id)
        way = next(action for action in state.hands[0] if is_direction(action))
        # One hero goes to the wall and bumps into it, which leaves room for a slide.
        hero = next(
            hero for hero, at in state.heroes.items() if step(at, way) not in state.heroes.values()
        )
        pad.perform(Act(way, hero, state.heroes[hero], step(state.heroes[hero], way)), state)
        pad.tap(way)
        expect(board.part("pad-refusal")).not_to_be_empty()
        assert [40, 50, 40] in phone.evaluate("buzzes")

        state = site.state(match_id)
        moves = (act for act in legal(state, 0, state.now) if is_direction(act.action))
        slide = next(act for act in moves if manhattan(act.origin, act.to) == 2)
        pad.tap(slide.hero)
        assert not tv.evaluate(SHOWS_A_MARK)
        pad.aim(slide)
        wait_until(lambda: tv.evaluate(SHOWS_A_MARK), "the aim")
        assert site.state(match_id).heroes[slide.hero] == slide.origin
        pad.let_go()
        board.until("session.settled && !controls.aim")
        assert site.state(match_id).heroes[slide.hero] == slide.to
        wait_until(lambda: not tv.evaluate(SHOWS_A_MARK), "the aim to go")

        board.part("signal").nth(1).tap()
        expect(tv.locator(".player[data-pawn]")).to_contain_text(friend.name)
        far_away.ask("return_pawn")
        far_away.ask("signal", seat=0)
        board.until("buzzes.includes(120)")

        phone.get_by_role("button", name="Show the board").click()
        board.reload()
        expect(board.part("board")).to_be_visible()
        board.part("menu-button").click()
        phone.get_by_role("button", name="Controller for the TV").click()
        expect(board.part("board")).to_be_hidden()


def test_a_race_is_run_on_the_screen(site, visitor, new_page):
    _code, tv, phone = sit_down(visitor, new_page, game="race")
    phone.get_by_role("button", name="Add a bot").click()
    phone.get_by_role("button", name="Start").click()
    phone.locator(".maze[data-controller][data-status=playing]").wait_for()
    expect(phone.locator(".maze-board canvas")).to_be_hidden()
    with site.anonymous().socket(phone.url.split("/")[-2]) as spectator:
        state = spectator.first["state"]
    for way in shortest_way(state | {"position": state["start"]}):
        phone.locator(f"[data-part={way}]").tap()
    mine = tv.locator(".show-racers li").filter(has_not=tv.locator(".tag"))
    expect(mine.locator(".place")).not_to_be_empty()
