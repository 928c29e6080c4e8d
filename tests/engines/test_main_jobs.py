"""The main jobs in Firefox and in WebKit. All in one module, so that each browser starts once."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from tests.support.play import shortest_way

RESULT = "[data-part=result]"
RECONNECTING = "[data-part=reconnecting]"


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_newcomer_wins_a_maze_and_a_sprint(engine, request, site):
    person = request.getfixturevalue(engine)
    person.see(".welcome")
    person.until("return document.querySelector('.old-browser').getClientRects().length === 0")
    person.run("document.head.append(Object.assign(new Image(), {src: '/no-such-picture'}))")
    person.keep_trying(person.take_errors, "proof that errors are noticed")

    person.press(".front-door a[href='/maze/']")
    person.solve_maze()
    person.see(RESULT, "Perfect route!")

    person.open("/sprint/")
    for number in range(1, 6):
        person.see("[data-part=narration]", f"Maze {number} of 5. You are at")
        person.solve_maze()
    person.see(RESULT, "Share")
    assert site.state(person.match_id).status == "won"


def test_a_match_of_two_outlasts_a_reload_and_a_restart(firefox, webkit, site):
    both = host, friend = firefox, webkit
    host.open("/lobbies/")
    Select(host.find("select[name=game]")).select_by_value("mall")
    host.press("form.panel .primary")
    code = host.see(".lobby-code").strip()
    Select(host.find("select[name=clock_seconds]")).select_by_visible_text("No clock")
    friend.open(f"/lobbies/{code}/")
    friend.see(".lobby-settings", "No clock")
    friend.press("#join")
    friend.press("#ready[value=ready]")
    host.press("#start:enabled")
    for person in both:
        person.move_a_hero()
    for person in both:
        person.driver.refresh()
        person.move_a_hero()

    # Firefox would hold a socket back for having tried some while the server was down.
    site.stop()
    for person in both:
        person.see(RECONNECTING)
        tried = person.run("return watched.tried")
        person.until("return watched.tried.requests > arguments[0] + 1", tried["requests"])
        assert person.run("return watched.tried.sockets") == tried["sockets"]
    site.start()
    for person in both:
        person.until("return document.querySelector(arguments[0]).hidden", RECONNECTING)
        person.move_a_hero()
    for person in both:
        person.see_the_stored_heroes()


@pytest.mark.parametrize("engines", [("firefox", "webkit"), ("webkit", "firefox")], ids="-".join)
def test_a_party_goes_from_its_code_to_the_podium(engines, request, site):
    screen, guest = map(request.getfixturevalue, engines)
    screen.open("/parties/")
    screen.press(".party-games [value=race]")
    code = screen.see(".door .code")
    guest.fill("input[name=code]", code.lower() + Keys.ENTER)
    guest.fill("#party #guest-name", "Anna" + Keys.ENTER)
    screen.see(".arrivals", "Anna")
    rival = site.sign_up()
    rival.post(f"parties/{code}/join/")
    screen.see(".arrivals", rival.name)

    screen.press("#start:enabled")
    guest.solve_maze()
    guest.see("[data-part=maze][data-status=won]")
    with rival.socket(guest.match_id) as socket:
        for direction in shortest_way(socket.first["state"]):
            socket.ask("act", action=direction)
    guest.see("main", "Place 1 of 2 in this round")
    screen.press("#podium[value='show:podium']")
    screen.see(".podium .rank-1", "Anna")


def test_quick_play_seats_each_stranger_with_one_click(firefox, webkit):
    for person in (firefox, webkit):
        person.open("/play/magic-maze/")
        person.press("#quick-play [value=mall][formaction='/queue/']")
    for person in (firefox, webkit):
        person.move_a_hero()
