from playwright.sync_api import expect

from tests.browser.contexts import close_page
from tests.browser.people import PHONE, open_lobby, start_match, take_seat
from tests.support.client import new_name


def seat_of(page, name):
    return page.locator(".people li", has_text=name)


def test_the_list_shows_public_lobbies_as_they_open_and_never_private_ones(new_page):
    reader, public, private = new_page(), new_name("public"), new_name("private")
    reader.goto("/lobbies/")
    open_lobby(new_page(), "mall", private=True, name=private)
    open_lobby(new_page(), "race", private=False, name=public)
    expect(seat_of(reader, public)).to_contain_text("1 of 8 players")
    expect(seat_of(reader, private)).to_have_count(0)


def test_friends_join_by_a_typed_code_chat_and_follow_the_hosts_settings(new_page):
    host, friend, name = new_page(), new_page(**PHONE), new_name("李明")
    code = open_lobby(host, "mall").split("/")[-2]
    friend.goto("/")
    friend.get_by_label("Got a code?").fill(f" {code[:3].lower()}-{code[3:]} ")
    friend.get_by_label("Got a code?").press("Enter")
    friend.wait_for_url(f"**/lobbies/{code}/")
    take_seat(friend, friend.url, name=name, ready=False)
    expect(host.get_by_text(f"Not ready yet: {name}")).to_be_visible()
    expect(host.get_by_role("button", name="Start")).to_be_disabled()

    friend.get_by_label("Your message").fill("<img src=x onerror=alert(1)> hello")
    friend.get_by_role("button", name="Send").click()
    expect(host.get_by_role("log")).to_contain_text("<img src=x onerror=alert(1)> hello")
    host.reload()
    expect(host.get_by_role("log").locator("p")).to_have_count(1)

    host.get_by_label("Game").select_option("tabletop")
    host.get_by_label("Level").select_option("3")
    expect(friend.get_by_text("everyone swaps actions")).to_be_visible()
    host.get_by_label("Clock").select_option(label="No clock")
    expect(friend.get_by_text("No clock")).to_be_visible()
    assert friend.evaluate("document.documentElement.scrollWidth") == 390


def test_a_muted_players_lines_go_and_stay_away_until_unmuted(new_page):
    host, loud, name = new_page(), new_page(), new_name("loud")
    take_seat(loud, open_lobby(host, "mall"), name=name)

    def say(page, text):
        page.get_by_label("Your message").fill(text)
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(text)

    say(loud, "noise one")
    host.get_by_role("button", name=f"More about {name}").click()
    host.get_by_role("button", name="Mute", exact=True).click()
    expect(host.get_by_role("log")).to_contain_text(f"You muted {name}")
    say(loud, "noise two")
    say(host, "peace")
    expect(host.get_by_role("log")).not_to_contain_text("noise")
    host.reload()
    expect(host.get_by_role("log")).to_contain_text("peace")
    expect(host.get_by_role("log")).not_to_contain_text("noise")

    lobby = host.url
    host.goto("/accounts/muted/")
    host.get_by_role("button", name="Unmute").click()
    host.goto(lobby)
    expect(host.get_by_role("log")).to_contain_text("noise two")


def test_when_the_host_leaves_the_next_player_runs_the_lobby_without_a_reload(new_page, site):
    host, friend, idler, watcher = (new_page() for _ in range(4))
    link, idler_name = open_lobby(host, "race"), new_name("idler")
    take_seat(friend, link, ready=False)
    take_seat(idler, link, name=idler_name, ready=False)
    watcher.goto(link)
    friend.evaluate("window.sameDocument = true")
    close_page(idler)
    host.get_by_role("button", name="Leave").click()

    expect(seat_of(friend, idler_name)).to_contain_text("away")
    friend.once("dialog", lambda dialog: dialog.accept())
    friend.get_by_role("button", name=f"Remove {idler_name}").click()
    friend.get_by_role("button", name="Add a bot").click()
    expect(seat_of(watcher, "Bot Bo")).to_be_visible()
    assert friend.evaluate("window.sameDocument")
    match = site.anonymous().get(f"matches/{start_match(friend, watcher)}/")
    assert [seat["bot"] for seat in match["players"]] == [False, True]


def test_with_no_clipboard_the_link_is_selected_and_not_called_copied(new_page):
    page = new_page()
    page.add_init_script(
        "delete Navigator.prototype.share; delete Navigator.prototype.clipboard;"
        " Document.prototype.execCommand = () => false"
    )
    link = open_lobby(page, "mall")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Selected: copy it")).to_be_visible()
    assert page.evaluate("getSelection().toString()") == link


def test_a_lobby_works_without_scripts(new_page, site):
    page = new_page(java_script_enabled=False)
    open_lobby(page, "mall")
    page.get_by_label("Game").select_option("race")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Add a bot").click()
    assert site.anonymous().get(f"matches/{start_match(page)}/")["game"] == "race"


def test_two_tabs_share_a_seat_and_closing_one_leaves_the_player_present(new_page):
    host, friend, name = new_page(), new_page(), new_name("twice")
    link = open_lobby(host, "mall")
    take_seat(friend, link, name=name)
    second_tab = friend.context.new_page()
    second_tab.goto(link)
    expect(second_tab.get_by_label("Your message")).to_be_enabled()

    close_page(friend)
    second_tab.get_by_role("button", name="Not ready after all").click()
    expect(host.get_by_text(f"Not ready yet: {name}")).to_be_visible()
    expect(seat_of(host, name)).not_to_contain_text("away")
    close_page(second_tab)
    expect(seat_of(host, name)).to_contain_text("away")


def test_the_headers_links_light_up_and_stay_in_place_under_the_pointer(new_page):
    page = new_page(viewport={"width": 1280, "height": 800})
    page.goto("/lobbies/")
    link = page.get_by_role("navigation", name="Site").get_by_role("link", name="Leaderboards")
    before = link.bounding_box()
    link.hover()
    expect(link).to_have_css("color", "rgb(0, 255, 255)")
    assert link.bounding_box() == before
