import re

from playwright.sync_api import expect

from tests.browser.magic_maze.board import SMALL_DESK, Board
from tests.browser.people import PHONE

KEYS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft", "_": "Space"}
# For each lesson, words from each step's text and the keys that do it. Capitals are arrows, and
# "." waits until the selected hero can go north.
SOLUTIONS = [
    [("yellow hero", "1NEE"), ("green hero", "3SW")],
    [("The bot goes down and left", "1N.NNEEE"), ("together", "3EN.NNEE")],
    [("magnifying glass", "1Ne"), ("has grown", "NNN")],
    [("escalator", "1EsS"), ("vortex", "3Sv_E")],
    [("hourglass", "1N"), ("may talk", "3.WS")],
    [("four heroes", "1N2E3W4S"), ("The alarm!", "1W2N3S4E")],
]


def test_a_guest_starts_in_one_click_completes_every_lesson_and_goes_on_to_a_match(new_page):
    page = new_page(**SMALL_DESK)
    page.goto("/")
    page.get_by_role("button", name="Play", exact=True).click()
    for number, steps in enumerate(SOLUTIONS, start=1):
        expect(page.get_by_role("heading", name=f"Lesson {number} of 6")).to_be_visible()
        board = Board(page)
        board.wait_for_status("playing")
        for words, keys in steps:
            expect(board.part("lesson").locator("p:visible")).to_contain_text(words)
            expect(board.part("onward")).to_be_hidden()
            for key in keys:
                if key == ".":
                    board.until("controls.targets.some((act) => act.action === 'north')")
                else:
                    page.keyboard.press(KEYS.get(key, key))
                    board.until("session.settled")
        expect(board.part("onward").get_by_role("button")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/matches/"))
    expect(page.get_by_text("bot", exact=True).locator("visible=true")).to_have_count(3)


def test_a_lesson_is_played_by_touch_and_keeps_its_step_through_a_reload(new_page):
    page = new_page(**PHONE)
    page.goto("/tutorial/")
    page.get_by_role("button", name="3. Exploring").tap()
    board = Board(page)
    board.wait_for_status("playing")
    for square in [(2, 1), (2, 0), (2, -1)]:
        page.touchscreen.tap(*board.point(square))
    expect(page.get_by_text("The mall has grown")).to_be_in_viewport(ratio=1)
    board.reload()
    expect(page.get_by_text("The mall has grown")).to_be_visible()


def test_a_lesson_that_has_lapsed_offers_to_start_again(new_page):
    page = new_page()
    page.goto("/tutorial/")
    page.get_by_role("button", name="5. Time").click()
    board = Board(page)
    board.wait_for_status("playing")
    page.evaluate(
        """() => new Promise((resolve) => {
          const url = location.href.replace("http", "ws").replace("tutorial", "ws/matches");
          const otherTab = new WebSocket(url);
          otherTab.onopen = () => resolve(otherTab.send('{"type": "leave", "id": "gone"}'));
        })"""
    )
    page.get_by_role("button", name="Start this lesson again").click()
    board.wait_for_status("playing")
    expect(page.get_by_role("heading", name="Lesson 5 of 6")).to_be_visible()
