"""What a table decides together, and who comes and goes."""

from playwright.sync_api import expect

from tests.browser.magic_maze.board import Board
from tests.browser.people import PHONE


def choose(page, name):
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name=name, exact=True).tap()


def test_a_table_pauses_plays_on_and_refuses_to_give_up_and_a_player_leaves(
    site, visitor, start_kiosk
):
    (ada, page), ben = visitor(**PHONE), site.sign_up()
    match_id = start_kiosk(ada, ben, game="tabletop", clock_seconds=3600)

    with ben.socket(match_id) as socket:
        board = Board.open(page, match_id)
        board.wait_for_status("playing")
        choose(page, "Ask for a pause")
        socket.expect(kind="voted")
        socket.ask("vote", motion="pause", agree=True)
        expect(page.get_by_role("heading", name="Paused")).to_be_visible()
        board.reload()
        expect(board.part("board")).to_be_hidden()
        page.keyboard.type("1d")
        expect(board.part("narration")).to_have_text("The match is paused." * 2)
        page.get_by_role("button", name="Hi!").tap()
        assert socket.expect(type="chat")["text"] == "Hi!"

        page.get_by_role("button", name="Play on").tap()
        socket.expect(kind="voted")
        socket.ask("vote", motion="resume", agree=True)
        expect(board.part("board")).to_be_visible()

        socket.ask("vote", motion="give_up", agree=True)
        expect(board.part("ballot")).to_contain_text(f"{ben.name} wants to give up.")
        board.part("refuse").tap()
        expect(board.part("narration")).to_contain_text("Not everybody agreed.")

    expect(board.part("players").get_by_text("away").filter(visible=True)).to_have_count(1)
    choose(page, "Leave the match")
    page.get_by_role("button", name="Keep playing").tap()
    with ben.socket(match_id):
        choose(page, "Leave the match")
        page.get_by_role("button", name="Leave", exact=True).tap()
        page.wait_for_url(f"{site.url}/")
        state = site.state(match_id)
    assert (state.status, state.left) == ("playing", {0})


def test_alone_with_the_solo_cards_i_turn_them_and_give_up(site, solo):
    board, match_id = solo(PHONE, game="tabletop", variations={"solo_cards": True})
    page = board.page
    actions = page.get_by_role("group", name="Your actions").get_by_role("button")
    expect(board.part("help")).to_contain_text("Only the top card works.")

    cards = set()
    for turn in [board.part("turn-card").tap, lambda: page.keyboard.press("n")] * 4:
        turn()
        board.until("session.settled")
        cards.add(actions.first.get_attribute("data-part"))
        expect(actions).to_have_count(2)
    assert len(cards) == 7

    choose(page, "Give up")
    page.get_by_role("alertdialog").get_by_role("button", name="Give up").tap()
    expect(board.part("result")).to_contain_text("The team gave up.")
    assert site.state(match_id).ending == "gave_up"
    board.part("nearness").tap()
    page.wait_for_url(f"**/matches/{match_id}/replay/#t=0")
