"""Each device is enough, alone, to win."""

import pytest
from playwright.sync_api import expect

from games.rules.commands import ACTIONS, Act
from tests.browser.magic_maze.board import SMALL_DESK
from tests.browser.magic_maze.devices import Gamepad, Keyboard, Mouse, Touch, play
from tests.browser.people import MOVING, PHONE


@pytest.mark.parametrize("device", [Mouse, Touch, Keyboard, Gamepad])
def test_mall_is_won_with_one_device(site, solo, device):
    board, match_id = solo({Mouse: SMALL_DESK | MOVING, Touch: PHONE}.get(device))

    made = play(site, match_id, [device(board)])

    assert {act.action for act in made} == set(ACTIONS)
    assert site.state(match_id).status == "won"
    expect(board.part("objective")).to_have_text("Everybody is out. You win!")
    expect(board.part("result").get_by_role("button", name="Rematch")).to_be_visible()


def test_where_moves_slide_keys_pad_and_buttons_all_reach_their_square(site, solo):
    board, match_id = solo(game="tabletop")
    keys, pad = Keyboard(board), Gamepad(board)
    hero = next(hero for hero, at in site.state(match_id).heroes.items() if at == (1, 1))

    def square():
        board.until("session.settled")
        return site.state(match_id).heroes[hero]

    keys.perform(Act("west", hero, (1, 1), (0, 1)), site.state(match_id))
    pad.push_stick(0.2, -0.9)
    assert square() == (0, 0)

    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        keys.press(f"Shift+{key}")
    assert square() == (0, 0)
    keys.press("Space")
    assert square() == (2, 0)

    pad.perform(Act("west", hero, (2, 0), (0, 0)), site.state(match_id))
    assert square() == (0, 0)

    board.part("purple").click()
    board.page.get_by_role("button", name="Vortex", exact=True).click()
    board.page.get_by_role("button", name="Vortex", exact=True).click()
    board.page.get_by_role("button", name="Go there").click()
    board.until("session.settled")
    assert site.state(match_id).heroes["purple"] == (0, 3)
