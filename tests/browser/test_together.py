"""Strangers, a table of friends and a party, each from the home page to their second match."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.contexts import close_page
from tests.browser.maze.runner import Runner
from tests.browser.people import PHONE, open_lobby, start_match, take_seat
from tests.support.client import new_name
from tests.support.site import Site

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
COUNT_WAKE_LOCKS = """navigator.wakeLock.request = async () => {
    window.wakeLocks = (window.wakeLocks ?? 0) + 1;
    return new EventTarget();
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of its own, since it matters who else is there."""
    with Site(tmp_path_factory.mktemp("together")) as site:
        yield site
        assert "Traceback" not in site.log, site.log


def press(page, name):
    page.get_by_role("button", name=name).click()


def match_of(*pages, besides=None):
    """Waits until all are in one match."""
    for page in pages:
        page.wait_for_url(lambda url: "/matches/" in url and f"/{besides}/" not in url)
    [match_id] = {page.url.split("/")[-2] for page in pages}
    return match_id


def find_a_team(page, game):
    page.goto("/")
    page.get_by_role("link", name="More ways to play").click()
    press(page.get_by_role("region", name=game, exact=True), "Find a team")


def finish_race(site, *pages):
    for page in pages:
        runner = Runner(page, site)
        runner.wait_for_play()
        runner.press(runner.way(), delay_ms=170)  # any quicker, and it might be held


def test_strangers_meet_in_two_taps_race_for_a_rating_and_stay_together(new_page, site):
    first, second, third = (new_page(**PHONE) for _ in range(3))
    find_a_team(first, "Classic")
    classic = match_of(first)  # alone on the site, so with no wait
    find_a_team(second, "Classic")
    assert match_of(second) == classic
    players = site.anonymous().get(f"matches/{classic}/")["players"]
    assert sum(each["bot"] for each in players) == 2

    second.goto("/play/maze/")
    expect(second.get_by_text("Your Classic match is still on.")).to_be_visible()
    third.goto("/play/maze/")
    press(third, re.compile("^Race"))
    expect(third.get_by_text("Nobody else is waiting yet.")).to_be_visible()
    third.get_by_role("link", name="Warm up").click()
    expect(third.get_by_text("It starts in")).to_be_visible()
    warm_up = match_of(third)
    press(second, re.compile("^Race"))
    race = match_of(second, third, besides=warm_up)
    finish_race(site, third, second)
    expect(third.get_by_text(re.compile(r"^\+\d+$"))).to_be_visible()
    third.set_viewport_size({"width": 360, "height": 640})
    expect(third.get_by_role("button", name="Play again together")).to_be_in_viewport(ratio=1)
    press(third, "Play again together")
    expect(third.get_by_text("Waiting for the others")).to_be_visible()
    expect(second.get_by_text("Staying:")).to_be_visible()
    press(second, "Play again together")
    match_of(second, third, besides=race)


def test_a_typed_name_outlasts_updates_and_a_watcher_replaces_who_has_gone(new_page, site):
    host, friend, watcher = (
        new_page(),
        new_page(**PHONE),
        new_page(**PHONE),
    )
    host.add_init_script(COUNT_WAKE_LOCKS)
    link = open_lobby(host, "race", name=new_name("host"))
    friend.goto(f"{link}).")
    friend.get_by_label("Your name").fill("Seán O'Neil")
    press(host, "Add a bot")
    expect(friend.get_by_text("Bot Bo")).to_be_visible()
    expect(friend.get_by_label("Your name")).to_have_value("Seán O'Neil")
    assert host.evaluate("window.wakeLocks") == 1
    take_seat(friend, link, name="Seán O'Neil")
    first = start_match(host, friend)

    watcher.goto(f"/matches/{first}/")
    press(watcher, "Play the next game")
    expect(watcher.get_by_text("You play in the next game!").first).to_be_visible()
    finish_race(site, friend, host)
    close_page(friend)
    expect(host.locator(".who-is-in")).to_contain_text("gone Seán O'Neil")
    host.get_by_text("Change the settings").click()
    host.get_by_role("button", name="Rematch").dblclick()
    second = match_of(host, watcher, besides=first)
    players = site.anonymous().get(f"matches/{second}/")["players"]
    assert [each["bot"] for each in players] == [False, True, False]


def test_a_party_goes_from_two_clicks_to_a_podium_steered_from_a_phone(new_page, site):
    screen, remote = new_page(**PROJECTOR), new_page(**PHONE)
    pupils = anna, li = new_page(**PHONE), new_page(**PHONE)
    screen.goto("/")
    screen.get_by_role("link", name="Invite friends").click()
    screen.get_by_role("link", name="Set up the big screen").click()
    press(screen, "Host Mall")
    code = screen.locator(".door .code").inner_text()
    for page, name in zip(pupils, ("Rude", "李明"), strict=True):
        page.goto("/")
        page.get_by_label("Got a code?").fill(code.lower())
        page.get_by_label("Got a code?").press("Enter")
        page.get_by_label("Your name").fill(name)
        press(page, "Join the party")
        expect(screen.get_by_text(name)).to_be_visible()

    controls = screen.context.new_page()
    controls.goto(f"/parties/{code}/controls/")
    remote.goto(controls.locator(".remote a").get_attribute("href"))
    close_page(controls)
    remote.on("dialog", lambda dialog: dialog.accept())
    press(remote, "Rude")
    remote.get_by_label("Name", exact=True).fill("Anna")
    press(remote, "Save")
    expect(anna.get_by_role("heading", name="Anna")).to_be_visible()

    press(remote, "Practice round")
    practice = match_of(*pupils)
    expect(screen.get_by_text("Your table shares four heroes.")).to_be_visible()
    press(remote, "Pause all")
    expect(anna.get_by_text("Paused by the host").first).to_be_visible()
    screen.reload()
    expect(screen.get_by_role("heading", name="Paused")).to_be_visible()
    press(remote, "End the round")
    expect(anna.get_by_text("The next round opens here")).to_be_visible()

    remote.get_by_label("Game").select_option("race")
    expect(remote.get_by_label("Maze", exact=True)).to_be_visible()
    press(remote, "Start round 1")
    match_of(*pupils, besides=practice)
    finish_race(site, li, anna)
    expect(anna.get_by_text("Place 2 of 2 in this round: 50 points.")).to_be_visible()
    expect(screen.locator(".places li")).to_have_text(
        [re.compile(r"李明.*\+100", re.S), re.compile("Anna")]
    )
    remote.get_by_role("button", name="Show replay").first.click()
    screen.wait_for_url("**/replay/*")
    press(remote, "Show the results")
    press(remote, "Show the podium")
    expect(screen.locator(".podium .rank-1")).to_contain_text("李明")
    with remote.expect_download() as download:
        remote.get_by_role("link", name="Download the results (CSV)").click()
    assert "李明" in download.value.path().read_text("utf-8-sig")
