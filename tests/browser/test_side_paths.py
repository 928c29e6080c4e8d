"""Wandering off, tapping twice, losing a browser, and a school's filter."""

from playwright.sync_api import expect

from tests.browser.people import PHONE, open_lobby, start_match, take_seat
from tests.browser.test_together import PROJECTOR, finish_race, match_of, press
from tests.support.client import new_name

NO_SOCKETS = """window.WebSocket = class extends WebSocket {
    constructor(url) { super(new URL("/ws/refused/", url)); }
}"""
NO_COOKIES = 'Object.defineProperty(document, "cookie", { get: () => "", set() {} })'


def test_a_friend_who_reads_the_replay_is_called_back_and_a_watcher_joins(new_page, site):
    host, friend, watcher = new_page(), new_page(**PHONE), new_page(**PHONE)
    link = open_lobby(host, "race", name=new_name("host"))
    for bot in ("Bot Bo", "Bot Cy"):
        press(host, "Add a bot")
        expect(host.locator("#lobby-seats")).to_contain_text(bot)
    take_seat(friend, link, name="Fay")
    expect(host.locator("#lobby-seats li")).to_have_count(4)
    for left in (3, 2):
        host.get_by_role("button", name="Remove Bot").first.dblclick(delay=100)
        expect(host.locator("#lobby-seats li")).to_have_count(left)
    watcher.goto(link)
    first = start_match(host, friend, watcher)
    watcher.get_by_label("Your name").fill("Wil")
    finish_race(site, friend, host)

    friend.get_by_role("link", name="Watch the replay").click()
    expect(friend.get_by_text("You are still in a")).to_be_visible()
    expect(watcher.get_by_role("link", name="Watch the replay")).to_be_visible()
    expect(watcher.get_by_label("Your name")).to_have_value("Wil")
    press(watcher, "Play the next game")
    expect(host.locator(".who-is-in")).to_contain_text("Fay, Wil")
    press(host, "Rematch")
    match_of(host, friend, watcher, besides=first)


def test_a_new_host_is_told_only_after_the_match(new_page, site):
    host, friend = new_page(), new_page(**PHONE)
    link = open_lobby(host, "mall", name=new_name("host"))
    press(host, "Add a bot")
    take_seat(friend, link, name="Fay")
    start_match(host, friend)
    host.goto(link)
    host.once("dialog", lambda dialog: dialog.dismiss())
    press(host, "Leave")
    expect(host.get_by_role("link", name="Back to the match")).to_be_visible()
    host.once("dialog", lambda dialog: dialog.accept())
    press(host, "Leave")
    host.wait_for_url("**/lobbies/")
    friend.reload()
    expect(friend.locator("#notices")).to_have_attribute("hidden", "")
    press(friend, "Menu")
    press(friend, "Give up")
    friend.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    expect(friend.get_by_text("You are the host")).to_be_visible()


def test_a_teacher_lets_a_pupil_back_in_twice_and_then_ends_the_party(new_page, site):
    teacher, lost, found = new_page(**PROJECTOR), new_page(**PHONE), new_page(**PHONE)
    teacher.on("dialog", lambda dialog: dialog.accept())
    teacher.goto("/parties/")
    press(teacher, "Host a race")
    party = f"/parties/{teacher.locator('.door .code').inner_text()}/"
    for page in (lost, found):
        page.goto(party)
        page.get_by_label("Your name").fill("Mira K")
        press(page, "Join the party")
    expect(found.get_by_label("Your name")).to_have_value("Mira K")
    press(found, "That was me")
    expect(teacher.get_by_text("asking to come back")).to_be_visible()
    teacher.goto(f"{party}controls/")
    press(teacher, "Let back in")
    expect(found.get_by_text("You are in.")).to_be_visible()

    teacher.locator("[data-person]").click()
    teacher.get_by_label("Name", exact=True).fill("admin")
    press(teacher, "Save")
    expect(teacher.locator("#person")).to_contain_text("reserved")
    press(teacher, "Remove")
    expect(found.get_by_text("The host removed you from this party.")).to_be_visible()
    expect(teacher.locator("#party-people")).to_contain_text("Removed")
    teacher.locator("[data-person]").click()
    press(teacher, "Let back in")
    expect(found.get_by_text("You are in.")).to_be_visible()
    press(teacher, "Delete the party")
    expect(found.get_by_text("The party is over")).to_be_visible()


def test_a_page_says_when_sockets_or_cookies_are_blocked(new_page, site):
    for script, cause in ((NO_SOCKETS, "may block WebSockets"), (NO_COOKIES, "blocks cookies")):
        page = new_page(impatient=True, **PHONE)
        page.add_init_script(script)
        page.goto("/maze/")
        expect(page.get_by_role("alert").filter(has_text=cause)).to_be_visible()
