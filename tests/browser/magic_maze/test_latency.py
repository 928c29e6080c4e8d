"""Play over a slow connection, and over one that dies."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.magic_maze.board import SMALL_DESK, Board
from tests.browser.magic_maze.devices import Keyboard
from tests.browser.people import MOVING
from tests.support.latency_proxy import LatencyProxy
from tests.support.services import wait_until

# The mean x of the green hero's pixels, before a key press and in the first frame after it.
WATCH_NEXT_FRAME = """() => {
  const canvas = document.querySelector("[data-part=board]");
  function greenX() {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [sum, count] = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] === 0x35 && data[at + 1] === 0xd4 && data[at + 2] === 0x61) {
        sum += (at / 4) % canvas.width;
        count++;
      }
    }
    return sum / count;
  }
  const before = greenX();
  window.shift = new Promise((resolve) => {
    addEventListener("keydown", () => requestAnimationFrame(() => resolve(greenX() - before)));
  });
}"""


@pytest.fixture
def proxy(site):
    with LatencyProxy(site, round_trip_s=0.2) as proxy:
        yield proxy


def open_far_away(page, proxy, match_id):
    page.goto(f"{proxy.url}/matches/{match_id}/")
    board = Board(page)
    board.wait_for_status("playing")
    return board


def test_of_two_players_racing_for_a_hero_one_slides_back(site, visitor, start_kiosk, proxy):
    players, pages = zip(*(visitor(**SMALL_DESK | MOVING) for _ in range(2)), strict=True)
    match_id = start_kiosk(*players)
    boards = [open_far_away(page, proxy, match_id) for page in pages]
    x, y = site.state(match_id).heroes["green"]
    for board in boards:
        expect(board.part("round-trip")).to_have_text(re.compile(r"^([2-9]\d\d|\d{4}) ms$"))
        board.page.keyboard.press("3")

    # Both moves are made before either arrives, however slow this machine is.
    proxy.hold()
    boards[0].page.keyboard.press("ArrowRight")
    boards[1].page.keyboard.press("ArrowLeft")
    predicted = [board.hero("green") for board in boards]
    proxy.release()

    assert predicted == [(x + 1, y), (x - 1, y)]
    for board in boards:
        board.until("session.settled")
    state = site.state(match_id)
    assert sorted(state.actions_made) == [0, 1]
    loser = boards[state.actions_made.index(0)]
    expect(loser.part("refusal")).to_have_text("Somebody moved the green hero first.")
    for board in boards:
        board.wait_for_state(state)
        assert board.hero("green") == predicted[state.actions_made.index(1)]


def test_my_moves_show_at_once_and_outlast_a_dead_connection(site, visitor, start_kiosk, proxy):
    player, page = visitor(**MOVING)
    match_id = start_kiosk(player)
    board = open_far_away(page, proxy, match_id)
    keys = Keyboard(board)
    x, y = start = board.hero("green")
    keys.press("3")
    board.page.evaluate(WATCH_NEXT_FRAME)

    proxy.hold()
    keys.press("ArrowRight")
    assert board.page.evaluate("shift") > 5
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp"):
        keys.press(key)
    assert board.hero("green") == (x - 1, y - 1)
    assert site.state(match_id).heroes["green"] == start

    expect(board.part("reconnecting")).to_be_visible()
    proxy.release()

    expect(board.part("reconnecting")).to_be_hidden()
    wait_until(lambda: site.state(match_id).actions_made == (4,), "the four moves")
    board.wait_for_state(site.state(match_id))
    assert board.hero("green") == (x - 1, y - 1)


def test_moves_from_long_ago_are_not_played_anew_after_a_reconnection(site, visitor, start_kiosk):
    player, page = visitor()
    sockets, acts = [], []

    def lose_a_move_and_a_minute(socket):
        """The first move's answer is lost, then the second move. The way back takes a minute."""
        server, is_back = socket.connect_to_server(), bool(sockets)
        sockets.append(socket)

        def to_server(text):
            if json.loads(text)["type"] == "act":
                acts.append(text)
                if len(acts) == 2:
                    return
            server.send(text)

        def to_page(text):
            frame = json.loads(text)
            if is_back and frame["type"] == "snapshot":
                frame["state"]["now"] += 60_000
            if is_back or not acts:
                socket.send(json.dumps(frame))

        socket.on_message(to_server)
        server.on_message(to_page)

    page.route_web_socket(re.compile("/ws/matches/"), lose_a_move_and_a_minute)
    match_id = start_kiosk(player)
    board = Board.open(page, match_id)
    board.wait_for_status("playing")
    x, y = board.hero("green")
    for key in ("3", "ArrowLeft", "ArrowUp"):
        page.keyboard.press(key)
    wait_until(
        lambda: board.hero("green") == (x - 1, y - 1) and site.state(match_id).actions_made == (1,),
        "the first move",
    )

    sockets[0].close()

    board.until("session.settled")
    assert board.hero("green") == site.state(match_id).heroes["green"] == (x - 1, y)
    assert len(acts) == 2
