"""Dragging a hero, and pointing at a square."""

from playwright.sync_api import expect

from tests.browser.magic_maze.board import Board
from tests.browser.magic_maze.test_together import walk_to_the_hourglass
from tests.browser.people import PHONE


def drag(board, *squares):
    first, *rest = [board.point(at) for at in squares]
    board.page.mouse.move(*first)
    board.page.mouse.down()
    for point in rest:
        board.page.mouse.move(*point, steps=2)
    board.page.mouse.up()


def test_a_drag_walks_a_hero_and_can_be_taken_back(site, solo):
    board, match_id = solo()
    hero = next(hero for hero, at in site.state(match_id).heroes.items() if at == (1, 1))
    corner = board.point((0, 0))

    drag(board, (1, 1), (1, 3), (1, 1))
    assert board.read("[controls.selected, session.settled]") == [hero, True]
    assert board.hero(hero) == (1, 1)

    drag(board, (1, 1), (3, 1))
    board.until("String(session.confirmed.heroes[value]) === '3,1'", hero)
    assert board.point((0, 0)) == corner

    drag(board, (3, 1), (5, 1))
    expect(board.part("refusal")).to_be_visible()
    assert site.state(match_id).actions_made == (2,)


def test_a_finger_slides_a_hero_in_one_gesture(site, solo):
    board, match_id = solo(PHONE, game="tabletop")
    hero = next(hero for hero, at in site.state(match_id).heroes.items() if at == (1, 1))
    (x, y), (far, _y) = board.point((1, 1)), board.point((0, 1))
    touch = board.page.context.new_cdp_session(board.page)
    for kind, at in (("touchStart", x), ("touchMove", (x + far) / 2), ("touchMove", far)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": at, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.until("String(session.confirmed.heroes[value]) === '0,1'", hero)


def test_players_point_only_while_they_may_talk(site, visitor, start_kiosk):
    (ada, page), ben, watcher = visitor(), site.sign_up(), site.sign_up()
    match_id = start_kiosk(ada, ben, game="tabletop")

    with ada.socket(match_id) as first, ben.socket(match_id) as second:
        board = Board.open(page, match_id)
        second.wait_for_start()
        assert second.ask("point", at=[0, 0])["code"] == "silence"
        walk_to_the_hourglass(site, match_id, [first, second])
        assert second.ask("point", at=[40, 0])["code"] == "blocked"
        assert second.ask("point", at=[0])["code"] == "malformed"
        with watcher.socket(match_id) as watching:
            assert watching.ask("point", at=[0, 0])["code"] == "not_your_action"

        board.until("session.mayPoint")
        page.mouse.click(*board.point((0, 0)))
        pointed = second.expect(type="pointed")
        assert (pointed["at"], pointed["seat"]) == ([0, 0], board.read("session.seat"))
        second.ask("point", at=[0, 3])
        expect(board.part("narration")).to_contain_text(f"{ben.name} points at: purple vortex")
        assert site.state(match_id).talk_since is not None
