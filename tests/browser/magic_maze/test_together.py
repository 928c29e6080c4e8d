"""Matches with other people, and with bots."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.bots import suggest
from games.rules.commands import Act
from tests.browser.magic_maze.board import SLOW_TIMERS, SMALL_DESK, Board
from tests.browser.magic_maze.devices import Keyboard, Mouse, play
from tests.browser.people import PHONE, open_lobby, start_match, take_seat
from tests.support.client import new_name


def walk_to_the_hourglass(site, match_id, sockets):
    """On the small tile set, which opens a talk window."""
    state = site.state(match_id)
    hero = next(hero for hero, at in state.heroes.items() if at == (2, 2))
    for act in (Act("east", hero, (2, 2)), Act("south", hero, (3, 2))):
        seat = next(seat for seat, hand in enumerate(state.hands) if act.action in hand)
        assert sockets[seat].act(act)["type"] == "event"


@pytest.mark.long
def test_four_friends_go_from_a_lobby_link_to_a_won_classic_match(site, new_page):
    pages = [new_page(**SMALL_DESK) for _ in range(4)]
    host, *guests = pages
    names = [new_name() for _ in pages]
    link = open_lobby(host, "classic", name=names[0])
    for page, name in zip(guests, names[1:], strict=True):
        take_seat(page, link, name=name)
    # A loaded machine must not lose the match.
    with host.expect_response(lambda response: response.request.method == "POST"):
        host.get_by_label("Clock").select_option(label="No clock")
    match_id = start_match(host, *guests)
    boards = sorted(map(Board, pages), key=lambda board: board.read("session.seat"))
    devices = [kind(board) for kind, board in zip([Mouse, Keyboard] * 2, boards, strict=True)]

    play(site, match_id, devices, until=lambda state: len(state.board.tiles) > 3)
    boards[1].reload()

    hands = site.state(match_id).hands
    for board, hand in zip(boards, hands, strict=True):
        mine = board.page.get_by_role("group", name="Your actions").get_by_role("button")
        assert {button.get_attribute("data-part") for button in mine.all()} == set(hand)
        theirs = [icons.get_attribute("aria-label") for icons in board.part("hand").all()]
        assert theirs == [", ".join(each) for each in hands]
    boards[1].part("signal").nth(2).click()
    sender = boards[1].read("session.players[1].name")
    expect(boards[2].part("narration")).to_contain_text(f"{sender} nudges you!")
    expect(boards[2].part("banner")).to_have_text(f"{sender} nudges you!")

    play(site, match_id, devices)

    assert site.state(match_id).status == "won"
    for board in boards:
        board.wait_for_status("won")
        expect(board.part("result")).to_contain_text("Won")


def test_a_classic_match_is_lost_on_time(site, visitor):
    host, page = visitor()
    others = [site.sign_up() for _ in range(3)]
    match_id = host.start_match(others, game="classic", private=True, clock_seconds=5)

    # With nobody connected the match would be abandoned, however slowly the page loads.
    with others[0].socket(match_id):
        board = Board.open(page, match_id)
        board.wait_for_status("lost")

    expect(board.part("clock")).to_have_text("0:00")
    expect(board.part("objective")).to_have_text("Time is up.")
    expect(board.part("result")).to_contain_text("Lost")
    x, y = board.point(board.hero("orange"))
    unit = 0.84 * board.read("view.lens().size") / 16
    assert board.colour_at(x + 2.6 * unit, y + 2 * unit) == "#aab4cc"  # behind bars


def test_a_match_is_won_with_three_bots(site, solo):
    board, match_id = solo(bots=3, bot_pace="fast")
    keys, me = Keyboard(board), board.read("session.seat")
    expect(board.part("players").get_by_text("bot", exact=True).filter(visible=True)).to_have_count(
        3
    )

    latest = site.follow(match_id)
    while not (state := latest()).status.is_over:
        seat, act = suggest(state, state.now) or (None, None)
        if seat == me:
            keys.select(act.hero, state)
            keys.act(act, state)
            board.until("session.settled")
        else:
            time.sleep(0.05)

    assert state.status == "won"
    assert all(state.actions_made)
    board.wait_for_status("won")


def test_the_pawn_names_its_sender_and_goes_back_with_a_tap(site, visitor, start_kiosk):
    (ada, desk), (ben, mobile) = visitor(), visitor(**PHONE)
    match_id = start_kiosk(ada, ben)
    sender, phone = Board.open(desk, match_id), Board.open(mobile, match_id)
    give = sender.page.get_by_role("button", name=f"Give the pawn to {ben.name}")
    expect(give).to_be_enabled()

    sender.page.keyboard.press("p")
    sender.page.keyboard.press("Space")

    expect(phone.part("pawn-call")).to_contain_text(f"{ada.name}: do something!")
    expect(give).to_contain_text(f"from {ada.name}")
    give.click()
    expect(sender.part("refusal")).to_have_text("Somebody still has the pawn.")
    phone.part("pawn-call").tap()
    expect(give).not_to_contain_text("from")
    assert site.state(match_id).pawn is None


def test_a_talk_window_opens_the_chat_and_typing_there_moves_nobody(site, visitor, start_kiosk):
    (ada, page), ben = visitor(), site.sign_up()
    match_id = start_kiosk(ada, ben, game="tabletop")
    keys, message = page.keyboard, page.get_by_label("Your message")

    with ada.socket(match_id) as first, ben.socket(match_id) as second:
        board = Board.open(page, match_id)
        expect(page.get_by_role("button", name="Silence")).to_be_visible()
        expect(message).to_be_disabled()
        walk_to_the_hourglass(site, match_id, [first, second])
        expect(page.get_by_role("button", name="Talk now")).to_be_visible()
        before = site.state(match_id)
        keys.press("4")
        board.until("controls.targets.length")
        keys.press("c")
        keys.type("1 <b>v</b> e")
        for key in ("ArrowUp", "ArrowRight", "Enter"):
            keys.press(key)

        assert second.expect(type="chat")["text"] == "1 <b>v</b> e"
        expect(board.part("chat")).to_contain_text("1 <b>v</b> e")
        assert board.read("controls.selected") == "purple"
        assert site.state(match_id).heroes == before.heroes

        # A team-mate acts while I am in the middle of a sentence.
        keys.type("go")
        move = next(act for act in second.snapshot()["state"]["legal"] if act["hero"] != "purple")
        page.evaluate(SLOW_TIMERS)
        second.act(move)
        expect(message).to_be_disabled()
        keys.type(" 2 East")
        assert page.evaluate("parts.controls.selected") == "purple"
        expect(board.part("board")).to_be_focused()


def test_a_spectator_follows_the_match_and_has_no_targets(site, new_page, start_kiosk):
    player = site.sign_up()
    match_id = start_kiosk(player)

    with player.socket(match_id) as socket:
        watcher = Board.open(new_page(), match_id)
        socket.wait_for_start()
        walk_to_the_hourglass(site, match_id, [socket])
        watcher.wait_for_state(site.state(match_id))

    expect(watcher.page.get_by_text("You are watching.")).to_be_visible()
    expect(watcher.part("players")).to_contain_text(player.name)
    watcher.page.keyboard.press("4")
    assert watcher.read("[controls.selected, controls.targets]") == ["purple", []]


def test_emotes_replace_the_chat_box_and_passed_hands_show_at_once(site, visitor, start_kiosk):
    (ada, page), ben = visitor(**PHONE), site.sign_up()
    match_id = start_kiosk(ada, ben, game="tabletop", level=12)

    with ada.socket(match_id) as first, ben.socket(match_id) as second:
        board = Board.open(page, match_id)
        board.wait_for_status("playing")
        expect(board.part("north")).to_be_visible()
        walk_to_the_hourglass(site, match_id, [first, second])
        board.page.get_by_role("button", name="👍").tap()
        assert second.expect(type="chat")["text"] == "👍"

    expect(board.page.get_by_label("Your message")).to_be_hidden()
    expect(board.part("banner")).to_have_text(re.compile("Your actions: south, west"))
    expect(board.part("north")).to_be_hidden()
    expect(board.part("south")).to_be_visible()
