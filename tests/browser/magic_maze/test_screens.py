"""The page on other screens, other keyboards and devices with other ideas of the time."""

import time
from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.rules.commands import COLOURS
from tests.browser.magic_maze.board import Board, open_workbench
from tests.browser.magic_maze.devices import Keyboard, play
from tests.browser.people import MOVING, PHONE

PAINT = {"yellow": "#ffe62e", "orange": "#ff8a1e", "green": "#35d461", "purple": "#bd6bff"}
# A spot of each hero's own colour, in sixteenths of a square from its centre.
FUR = {"yellow": (0, -5.2), "orange": (0, -4.5), "green": (0, 1.4), "purple": (0, -4.7)}
TEN_MINUTES_FAST = """Date = class extends Date {
  constructor(...args) { super(...(args.length ? args : [Date.now()])); }
  static now() { return super.now() + 600_000; }
};"""
# A symbol's pixels in greyscale, with every hero given the same paints, so only shapes can differ.
GREY_PIXELS = """async ([name, colour]) => {
  const [{ paintSymbol }, { LIVERIES }] = await Promise.all(["pictures", "art/palette"].map(load));
  Object.assign(LIVERIES[colour], { main: "#999999", light: "#dddddd", dark: "#555555" });
  const canvas = document.createElement("canvas");
  paintSymbol(canvas, name, { colour }, 16);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return [...data.filter((_value, at) => at % 4 === 1)];
}"""
# How many pixels of the hourglass's tag show, with the green hero on each of some squares.
TAG_PIXELS = """async (squares) => {
  const counts = [];
  for (const green of squares) {
    const state = { ...parts.session.state, heroes: { ...parts.session.state.heroes, green } };
    parts.view.show(state, { animate: false, time: state.starts_at });
    const [{ width, height }, ctx] = [parts.view.canvas, parts.view.canvas.getContext("2d")];
    parts.view.draw(ctx, { width, height, ratio: 1, now: performance.now() });
    const pixels = new Uint32Array(ctx.getImageData(0, 0, width, height).data.buffer);
    counts.push(pixels.filter((abgr) => abgr === 0xff8f8fff).length);
  }
  return counts;
}"""


def shows_whole_mall(board, state):
    box = board.part("board").bounding_box()
    corners = [tile.origin for tile in state.board.tiles]
    points = [board.point((x + d, y + d)) for x, y in corners for d in (-0.5, 3.5)]
    return all(
        0 <= x - box["x"] <= box["width"] and 0 <= y - box["y"] <= box["height"] for x, y in points
    )


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_the_board_is_sharp_and_clicks_hit_at_any_pixel_ratio(site, new_page, ratio):
    player = site.sign_up()
    match_id = player.start_match(game="mall")
    with player.socket(match_id):  # or a bot would take over, and move the heroes
        board = Board.open(new_page(device_scale_factor=ratio), match_id)
        board.wait_for_status("playing")
        box = board.part("board").bounding_box()
        size = [round(box[side] * ratio) for side in ("width", "height")]
        board.until("String([view.canvas.width, view.canvas.height]) === String(value)", size)
        for hero, at in site.state(match_id).heroes.items():
            x, y = board.point(at)
            unit = board.read("view.lens().size") / 16
            assert board.colour_at(x + FUR[hero][0] * unit, y + FUR[hero][1] * unit) == PAINT[hero]
            board.page.mouse.click(x, y)
            assert board.read("controls.selected") == hero


def test_the_view_fits_the_growing_mall_until_the_player_pans(site, new_page, start_level):
    player = site.sign_up()
    match_id = start_level(player, 13)
    board = Board.open(new_page(**MOVING), match_id, player)
    devices, mouse = [Keyboard(board)], board.page.mouse

    def explore(tiles):
        goal = len(site.state(match_id).board.tiles) + tiles
        play(site, match_id, devices, until=lambda state: len(state.board.tiles) >= goal)
        board.wait_for_state(state := site.state(match_id))
        return state

    # This level has two malls, which lie a thousand squares apart.
    assert shows_whole_mall(board, explore(3))
    fitted = board.read("view.lens().size")
    assert fitted > 20

    x, y = board.point((0, 0))
    mouse.move(x, y)
    mouse.wheel(0, -400)
    board.until("view.lens().size >= Math.min(2 * value, 110)", fitted)  # 110 is the closest
    assert board.point((0, 0)) == pytest.approx((x, y), abs=0.3 * fitted)
    mouse.down()
    mouse.move(x + 60, y + 30, steps=3)
    mouse.up()
    assert board.point((0, 0)) == pytest.approx((x + 60, y + 30), abs=0.3 * fitted)
    state = explore(1)
    assert not shows_whole_mall(board, state)

    board.page.get_by_role("button", name="Fit the whole mall").click()
    assert shows_whole_mall(board, state)


def test_on_a_phone_the_board_dominates_and_all_that_matters_shows(site, new_page):
    player = site.sign_up()
    match_id = player.start_match(bots=7, game="tabletop", level=8)
    board = Board.open(new_page(**PHONE), match_id, player)
    page = board.page
    board.wait_for_status("playing")
    hand = board.read("session.hand")

    for width, height in ((844, 390), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        box = board.part("board").bounding_box()
        assert min(box["width"], box["height"]) >= 388
        assert box["width"] * box["height"] > 0.6 * width * height
        for name in ("clock", "objective", "talk", *hand, "purple", "legend-button", "next-tile"):
            expect(board.part(name)).to_be_in_viewport(ratio=1)
        for seat in range(1, 8):
            expect(board.part("hand").nth(seat)).to_be_in_viewport(ratio=1)

    board.until("view.canvas.height > view.canvas.width")
    # From here on the view no longer follows what the bots explore.
    page.keyboard.press("+")
    board.until("!view.lens().moving")
    before = board.read("view.lens().size")
    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 100), ("touchMove", 75), ("touchMove", 50)):
        fingers = [{"x": 195 + side * spread, "y": 400} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.until("Math.abs(view.lens().size - value / 2) < 2", before)

    board.part("legend-button").tap()
    expect(board.part("legend")).to_contain_text("Crystal ball")
    expect(board.part("legend")).not_to_contain_text("Timer wall")


def test_the_clock_follows_the_server_whatever_the_device_thinks(site, new_page):
    player, page = site.sign_up(), new_page()
    page.add_init_script(TEN_MINUTES_FAST)
    match_id = player.start_match(game="mall")
    board = Board.open(page, match_id, player)
    board.wait_for_status("playing")

    # As in a background tab, no script runs for a while.
    debugger = page.context.new_cdp_session(page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    time.sleep(2.5)
    with player.socket(match_id) as socket:
        at_most = socket.snapshot()["state"]["remaining_ms"] / 1000
        debugger.send("Debugger.disable")
        page.evaluate("new Promise((resolve) => setTimeout(resolve, 150))")
        minutes, seconds = map(int, board.part("clock").inner_text().split(":"))
        at_least = socket.snapshot()["state"]["remaining_ms"] / 1000

    # The clock rounds up, so it stands for the second that ends with what it shows.
    assert at_least - 1 < 60 * minutes + seconds - 0.5 < at_most + 1


def test_the_last_seconds_are_marked_without_flashing(visitor, start_kiosk):
    player, page = visitor(**MOVING)
    board = Board.open(page, start_kiosk(player, clock_seconds=20))

    expect(board.part("match")).to_have_attribute("data-hurry", "")
    beats = board.page.evaluate(
        "document.getAnimations().map((a) => a.effect.getTiming().duration)"
    )
    assert min(beats) > 1000 / 3
    board.page.emulate_media(reduced_motion="reduce")
    assert board.page.evaluate("document.getAnimations().length") == 0


def test_a_hero_below_an_hourglass_leaves_its_tag_in_sight(solo):
    board, _match_id = solo(clock_seconds=180)
    board.until("!view.lens().moving")
    apart, below = board.page.evaluate(TAG_PIXELS, [board.hero("green"), (3, 4)])
    assert below == apart > 0


def test_keys_work_on_any_layout_and_leave_the_browser_its_shortcuts(site, solo):
    board, match_id = solo()
    page = board.page
    keyboard = page.context.new_cdp_session(page)
    page.evaluate(
        "addEventListener('keydown', (event) => { window.kept = !event.defaultPrevented })"
    )

    def browser_gets(key, code, modifiers=0):
        for kind in ("keyDown", "keyUp"):
            press = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
            keyboard.send("Input.dispatchKeyEvent", press)
        return page.evaluate("kept")

    assert not browser_gets("+", "Digit1")  # Czech
    assert board.read("controls.selected") == "yellow"
    assert not browser_gets("é", "Digit2")  # AZERTY, with no Shift
    assert browser_gets("1", "Digit1", modifiers=2)  # with Ctrl
    assert board.read("controls.selected") == "orange"

    browser_gets("S", "KeyS")  # Caps Lock
    expect(board.part("refusal")).to_have_text("The hero is not on an escalator.")
    browser_gets("у", "KeyE")  # Russian
    expect(board.part("refusal")).to_have_text("To explore, put a hero on a magnifying glass.")
    x, y = board.hero("orange")
    assert not browser_gets("ArrowDown", "ArrowDown")
    board.until("session.settled")
    assert site.state(match_id).heroes["orange"] == (x, y + 1)

    page.keyboard.press("m")
    board.reload()
    expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="How to play")).to_contain_text("Gamepad")


def test_what_belongs_to_each_hero_differs_by_shape_alone(new_page):
    page = open_workbench(new_page())
    for name in ("hero", "item", "vortex", "out", "exit"):
        pictures = [page.evaluate(GREY_PIXELS, [name, colour]) for colour in COLOURS]
        for one, other in combinations(pictures, 2):
            assert sum(abs(a - b) > 32 for a, b in zip(one, other, strict=True)) >= 15, name
