import json
import re

from playwright.sync_api import expect

from games.rules.grid import step
from tests.browser.maze.runner import GOLD, KEYS, RED, YELLOW, centre
from tests.browser.people import PHONE, open_lobby, take_seat
from tests.support.client import new_name
from tests.support.services import wait_until

FIRST_SEAT = (255, 140, 66)
IN_THE_PULSE = (280, 220)


def expect_places(viewer, first, second, *, failed):
    lines = (rf"^1{first}.*\d\ss$", rf"^2{second}.*\d\ss$", rf"^{failed}.*out of steps$")
    expect(viewer.part("standings").locator("li")).to_have_text(list(map(re.compile, lines)))


def test_three_race_from_a_lobby_get_their_places_and_play_a_rematch(new_runner):
    # The race's 60 s are real, so long ways are dashed.
    racers = host, quick, loser = new_runner(), new_runner(), new_runner(**PHONE)
    names = [new_name(stem) for stem in ("host", "quick", "loser")]
    link = open_lobby(host.page, "race", name=names[0])
    take_seat(quick.page, link, name=names[1])
    take_seat(loser.page, link, name=names[2])
    host.page.get_by_role("button", name="Start").click()
    for each in racers:
        each.wait_for_play()

    first, way = quick.match_id, host.way()
    chat = loser.page.get_by_label("Your message")
    chat.fill("<b>good luck</b>")
    chat.press(KEYS[way[0]])
    chat.press("Enter")
    chat.blur()
    expect(host.page.get_by_role("log")).to_contain_text("<b>good luck</b>")
    host.press(way[:2])
    expect(quick.part("standings")).to_contain_text("2 / 20")
    assert [runner.steps for runner in host.state.runners] == [2, 0, 0]
    square = centre(step(step(host.state.setup.start, way[0]), way[1]))
    assert host.pixel(square) == YELLOW
    assert FIRST_SEAT in quick.pixels(*((square[0], square[1] + dy) for dy in range(-12, 12)))

    quick.dash(way)
    expect(quick.part("message")).to_contain_text("Place 1")
    expect(host.part("race-news")).to_have_text(f"{names[1]} takes place 1.")
    quick.page.keyboard.press("r")
    loser.dash(loser.way(42)[:21])
    wait_until(lambda: host.state.runners[2].status == "lost", "the 21st step")
    assert host.state.status == "playing"
    host.dash(way[2:])
    for each in racers:
        expect_places(each, names[1], names[0], failed=names[2])
    assert [each.pixel(IN_THE_PULSE) for each in racers] == [GOLD, GOLD, RED]
    assert quick.match_id == first

    host.page.get_by_role("button", name="Rematch").click()
    for each in racers:
        each.expect_steps(0)
    assert host.match_id == quick.match_id == loser.match_id != first


def test_a_spectator_moves_nobody_and_sees_the_places(site, new_runner):
    watcher = new_runner()
    host, quick, loser = (site.sign_up() for _ in range(3))
    match_id = host.start_match([quick, loser], game="race", private=True)
    watcher.page.goto(f"/matches/{match_id}/")
    watcher.wait_for_play()
    expect(watcher.part("message")).to_have_text("You are watching.")

    way = watcher.way()
    watcher.dash(way)
    for racer, steps in ((quick, way), (loser, watcher.way(42)[:21]), (host, way)):
        with racer.socket(match_id) as socket:
            for direction in steps:
                assert socket.ask("act", action=direction)["type"] == "event"

    expect_places(watcher, quick.name, host.name, failed=loser.name)
    assert [runner.steps for runner in watcher.state.runners] == [len(way), len(way), 21]


def test_a_race_counts_down_before_anybody_may_move(new_runner):
    racer = new_runner()

    def freeze_after_the_snapshot(socket):
        """However slow this machine is, the page is left in the countdown."""
        server = socket.connect_to_server()

        def pass_on(text):
            if (frame := json.loads(text))["type"] == "snapshot":
                frame["state"]["status"] = "countdown"
                socket.send(json.dumps(frame))

        server.on_message(pass_on)

    racer.page.route_web_socket(re.compile("/ws/matches/"), freeze_after_the_snapshot)
    link = open_lobby(racer.page, "race")
    racer.site.sign_up().post(f"lobbies/{link.split('/')[-2]}/join/")
    racer.page.get_by_role("button", name="Start").click()
    expect(racer.part("countdown")).to_have_text(re.compile("^[123]$"))
    racer.press(racer.way()[:1])
    racer.expect_steps(0)
    expect(racer.part("time")).to_have_text(re.compile(r"^(60\.0|[345]\d\.\d)\ss$"))
