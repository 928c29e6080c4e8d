"""The chat panel on a phone."""

from playwright.sync_api import expect

from tests.browser.magic_maze.board import SLOW_TIMERS
from tests.browser.people import PHONE
from tests.support.client import PASSWORD

# Long enough to fill the log in few lines, since a speaker's rate is limited.
LONG = "words " * 45
GAP_AT_END = "(log) => log.scrollHeight - log.scrollTop - log.clientHeight"
DIRECTION = "(element) => getComputedStyle(element).direction"


def test_new_lines_find_a_reader_who_looks_elsewhere_and_do_not_pull_one_who_scrolled(
    site, new_page
):
    ada, ben = site.sign_up(), site.sign_up()
    code = ada.post("lobbies/", game="classic", private=True)["code"]
    ben.post(f"lobbies/{code}/join/")
    page = new_page(**PHONE | {"viewport": {"width": 320, "height": 480}})
    page.goto(f"/accounts/login/?next=/lobbies/{code}/")
    page.get_by_label("Name").fill(ada.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    log, peek, field = (
        page.get_by_role("log"),
        page.locator(".chat-peek"),
        page.get_by_label("Your message"),
    )
    mark = page.get_by_role("button", name="New messages")
    expect(field).to_be_enabled()
    page.evaluate(SLOW_TIMERS)  # so that the peek stays, however slow the machine

    with ben.open(f"/ws/lobbies/{code}/") as socket:
        for number in range(2):
            socket.ask("chat", text=f"{number} {LONG}")
        expect(peek).to_contain_text("1 words")
        expect(peek).to_be_in_viewport(ratio=1)
        peek.tap()
        expect(log).to_be_in_viewport()
        expect(peek).to_be_hidden()
        assert log.evaluate(GAP_AT_END) <= 1

        log.evaluate("(log) => log.scrollTo(0, 0)")
        socket.ask("chat", text="שלום, Ada!")
        expect(mark).to_be_visible()
        assert log.evaluate("(log) => log.scrollTop") == 0
        mark.tap()
        expect(mark).to_be_hidden()
        assert log.evaluate(GAP_AT_END) <= 1

    assert [line.evaluate(DIRECTION) for line in log.locator("p").all()] == ["ltr", "ltr", "rtl"]
    field.fill("مرحبا")
    assert field.evaluate(DIRECTION) == "rtl"
