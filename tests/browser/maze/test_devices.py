import re
from datetime import UTC, datetime, timedelta
from itertools import accumulate

import pytest
from playwright.sync_api import expect

from games.rules.grid import OFFSETS, step
from tests.browser.people import PHONE

UPRIGHT = PHONE | {"viewport": {"width": 390, "height": 664}}  # less the browser's own bars
SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
TODAY = datetime.now(UTC).date()
LAST_MONDAY = TODAY - timedelta(days=7 + TODAY.weekday())  # the smallest daily
GAMEPAD = """
    window.pad = {buttons: Array.from({length: 16}, () => ({pressed: false})), axes: [0, 0]};
    pad.mapping = "standard";
    navigator.getGamepads = () => [window.pad];
    window.push = async (change) => {
        for (const now of [change, {}]) {
            pad.axes = now.axes ?? [0, 0];
            pad.buttons.forEach((button, index) => { button.pressed = index === now.button; });
            for (const _ of "held") await new Promise(requestAnimationFrame);
        }
    };
"""
D_PAD = {"north": 12, "south": 13, "west": 14, "east": 15}


def test_swipes_alone_win_on_a_phone_where_the_board_has_the_full_width(new_runner):
    runner = new_runner(**PHONE).start()
    box = runner.part("board").bounding_box()
    assert (box["x"], box["width"], box["height"]) == (0, 390, 390)
    screen = runner.page.context.new_cdp_session(runner.page)
    at = runner.state.setup.start
    for direction in runner.way():
        dx, dy = OFFSETS[direction]
        x, at = 290 if at[0] < 7 else 100, step(at, direction)  # well clear of the smiley
        for kind, far in [("touchStart", 0), ("touchMove", 40), ("touchMove", 90)]:
            finger = {"x": x + dx * far, "y": box["y"] + 195 + dy * far}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    runner.expect_status("won")
    assert runner.state.runners[0].steps == runner.state.setup.par
    assert runner.page.evaluate("scrollY") == 0


def test_one_stroke_wins_the_daily_and_its_result_fits_a_small_phone(new_runner):
    runner = new_runner(**PHONE | {"viewport": {"width": 360, "height": 640}})
    page = runner.page
    page.goto("/daily/?day=" + str(LAST_MONDAY))
    page.get_by_role("button", name="Practise").click()
    runner.wait_for_play()
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"{LAST_MONDAY.year} Practice")
    squares = accumulate(runner.way(), step, initial=runner.state.setup.start)
    screen = page.context.new_cdp_session(page)
    for index, finger in enumerate([runner.on_screen(square) for square in squares]):
        kind = "touchMove" if index else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    headline = runner.part("result").get_by_role("heading", name="Perfect route!")
    stars = page.get_by_role("img", name="Stars: 3 of 3")
    for each in (headline, stars, runner.button("Play again"), runner.button("Share")):
        expect(each).to_be_in_viewport(ratio=1)

    solved = runner.match_id
    runner.button("Share").click()
    expect(runner.button("Copied")).to_be_visible()
    page.keyboard.press("r")
    page.wait_for_url(lambda url: solved not in url)
    runner.expect_steps(0)


@pytest.mark.parametrize("phone", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_the_buttons_alone_win_and_restart_with_no_scrolling(new_runner, phone):
    runner = new_runner(**phone).start()
    for name in ("board", *OFFSETS):
        expect(runner.part(name)).to_be_in_viewport(ratio=1)
    boxes = {name: runner.part(name).bounding_box() for name in OFFSETS}
    for direction in runner.way():
        runner.page.touchscreen.tap(boxes[direction]["x"] + 20, boxes[direction]["y"] + 20)
    runner.expect_status("won")
    assert runner.state.runners[0].steps == runner.state.setup.par
    again = runner.button("Play again")
    expect(again).to_be_in_viewport(ratio=1)
    again.tap()
    runner.expect_steps(0)


def test_a_gamepad_alone_wins_and_restarts(new_runner):
    runner = new_runner()
    runner.page.add_init_script(GAMEPAD)
    runner.start()
    for index, direction in enumerate(runner.way()):
        stick, button = {"axes": list(OFFSETS[direction])}, {"button": D_PAD[direction]}
        runner.page.evaluate("push", stick if index % 2 else button)
    runner.expect_status("won")
    assert runner.state.runners[0].steps == runner.state.setup.par
    runner.page.evaluate("push", {"button": 0})
    runner.expect_steps(0)


def test_the_text_alone_is_enough_to_win(new_runner):
    runner = new_runner()
    runner.page.goto("/maze/")
    spoken = runner.page.locator("[aria-live]")
    expect(spoken).to_contain_text("The goal is at column 13, row 13.")
    runner.page.keyboard.press("w")
    expect(spoken).to_contain_text("away:")
    stretches = re.findall(r"(north|east|south|west) (\d+)", spoken.text_content())
    first, *rest = (way for way, squares in stretches for _ in range(int(squares)))
    runner.press([first])
    expect(spoken).to_have_text(re.compile(rf"^Step 1 of 20\. Open: .*{rest[0]}"))
    runner.page.keyboard.press("d")
    expect(spoken).to_have_text(re.compile(rf"Free squares: .*{rest[0]} \d"))
    runner.press(rest)
    expect(spoken).to_contain_text("Solved with help")

    runner.page.get_by_role("button", name="Text").click()
    expect(spoken).to_be_in_viewport(ratio=1)


def test_the_help_opens_by_key_and_its_escape_does_not_leave_the_run(new_runner):
    runner = new_runner().start()
    runner.page.keyboard.press("?")
    expect(runner.page.get_by_role("dialog")).to_contain_text("D-pad")
    runner.page.keyboard.press("Escape")
    runner.press(runner.way())
    runner.expect_status("won")
