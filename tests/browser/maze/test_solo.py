import re
from itertools import accumulate

import pytest
from playwright.sync_api import expect

from games.rules.grid import DIRECTIONS, OFFSETS, OPPOSITE, step
from games.rules.maze.layout import distances
from tests.browser.maze.runner import (
    BLACK,
    CYAN,
    GOLD,
    KEYS,
    PATH,
    READ_PIXELS,
    RED,
    WALL,
    WHITE,
    YELLOW,
    centre,
)
from tests.browser.people import MOVING, sign_up
from tests.support.play import HUMAN_MS
from tests.support.services import wait_until

DOTS = [(420 + 14 * column, y) for y in (13, 27) for column in range(10)]
BEST_ROUTE, BUMP = (0, 135, 60), (255, 140, 66)
TRAIL_DOT = (20, 20)
# 40 % of cyan over the path's grey.
VISITED = pytest.approx((127, 229, 229), abs=1)


def pulse_radius(runner, colour):
    """Measured eastwards from the centre, in a row that is clear of the goal and its gold."""
    row = runner.pixels(*((280 + x, 280) for x in range(55, 110)))
    return 55 + next(x for x, found in enumerate(row) if found != colour)


def test_a_new_player_wins_on_step_20_loses_on_step_21_and_is_on_the_leaderboard(new_runner):
    runner = new_runner()
    name = sign_up(runner.page)

    runner.start(par_is_even=True)
    won = runner.match_id
    runner.press(runner.way(20), HUMAN_MS)
    runner.expect_status("won")
    assert runner.state.runners[0].steps == 20
    assert runner.pixels(*DOTS) == [WHITE] * 20
    green = (0, 128, 0)
    assert runner.pixels((280, 233), (280, 227), (280, 320)) == [green, GOLD, green]
    assert runner.pixels((262, 288), (273, 298), (298, 270), (262, 262)) == [WHITE] * 3 + [green]
    assert pulse_radius(runner, GOLD) == pytest.approx(80, abs=1)

    runner.start(par_is_even=False)
    *twenty, last = runner.way(21)
    runner.press(twenty)
    wait_until(lambda: runner.state.runners[0].steps == 20, "the steps to be stored")
    assert runner.state.status == "playing"
    assert runner.pixels(*DOTS) == [WHITE] * 20
    runner.press([last])
    runner.expect_status("lost")
    assert runner.state.runners[0].position == (12, 12)
    assert runner.pixels(*DOTS, (420, 41)) == [RED] * 20 + [WALL]
    dark_red = (139, 0, 0)
    assert runner.pixels((280, 233), (280, 227)) == [dark_red, RED]
    assert runner.pixels(*((x, y) for x in (265, 295) for y in (265, 295))) == [WHITE] * 4
    assert pulse_radius(runner, RED) == pytest.approx(80, abs=1)
    runner.page.get_by_role("button", name="Best route").click()
    route = list(accumulate(runner.way(), step, initial=runner.state.setup.start))
    assert set(runner.pixels(*map(centre, route[:-1]))) == {BEST_ROUTE}

    runner.page.get_by_role("link", name="Leaderboards").first.click()
    row = runner.page.get_by_role("row").filter(has_text=name)
    expect(row.locator(f'a[href*="{won}"]').first).to_be_visible()


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_the_board_and_the_smiley_are_drawn_sharp(new_runner, ratio):
    runner = new_runner(device_scale_factor=ratio).start()
    setup = runner.state.setup
    colours = {"0": PATH, "1": WALL, "2": GOLD}
    # The first and last device pixel of each square: any blur or seam would show there.
    corners = {
        (40 * x + inset, 40 * y + inset): colours[cell]
        for y, row in enumerate(setup.layout.grid)
        for x, cell in enumerate(row)
        for inset in (0.1, 39.9)
    }
    assert runner.pixels(*corners) == list(corners.values())
    size = runner.page.locator(".maze-board canvas").evaluate(
        "(canvas) => [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]"
    )
    assert size == [560, 560, 560 * ratio, 560 * ratio]
    x, y = centre(setup.start)
    assert runner.pixels((x, y), (x - 13, y), (x, y - 13), (x, y + 13)) == [YELLOW] * 4
    assert runner.pixels((x - 5.5, y - 4.5), (x + 5.5, y - 4.5), (x, y + 9.3)) == [BLACK] * 3
    assert runner.pixel((x - 15, y - 15)) == PATH


def test_the_pulse_swings_ten_pixels_three_times_a_second(new_runner):
    runner = new_runner(**MOVING).start()
    runner.press(runner.way())
    runner.expect_status("won")
    radii = []
    for twelfth in (0, 1, 2, 3, 4, 5):
        runner.page.evaluate("(ms) => { performance.now = () => ms; }", twelfth * 1000 / 12)
        radii.append(pulse_radius(runner, GOLD))
    assert radii == pytest.approx([80, 90, 80, 70, 80, 90], abs=1)


def test_a_step_glides_and_a_bump_shows_and_both_are_felt(new_runner):
    runner = new_runner(**MOVING)
    runner.page.add_init_script("window.felt = []; navigator.vibrate = (ms) => felt.push(...ms)")
    setup, way = runner.start().state.setup, runner.way()
    runner.page.evaluate("window.ms = performance.now(); felt = []; performance.now = () => ms")
    runner.press(way[:1])
    at = step(setup.start, way[0])
    assert runner.pixel(centre(at)) == PATH
    runner.page.evaluate("ms += 200")
    assert runner.pixel(centre(at)) == YELLOW

    steps = 1
    while not (walls := [d for d in DIRECTIONS if setup.layout.cell(step(at, d)) == "1"]):
        runner.press([way[steps]])
        at, steps = step(at, way[steps]), steps + 1
    runner.press(walls[:1])
    edge = [middle + 24 * out for middle, out in zip(centre(at), OFFSETS[walls[0]], strict=True)]
    assert runner.pixel(edge) == BUMP
    runner.page.evaluate("ms += 300")
    assert runner.pixel(edge) == WALL
    *light, heavy = runner.page.evaluate("felt")
    assert len(light) == steps
    assert heavy > max(light)


def test_the_trail_is_tracked_while_off_survives_a_reload_and_is_cleared_by_a_restart(new_runner):
    runner = new_runner().start()
    first, start, way = runner.match_id, centre(runner.state.setup.start), runner.way(20)
    there, back = way[0], OPPOSITE[way[0]]
    runner.press([there, back, there])
    assert runner.pixels(start, TRAIL_DOT, *DOTS[:4]) == [PATH, WALL, WHITE, WHITE, WHITE, WALL]
    runner.page.keyboard.press("Shift+T")
    assert runner.pixels(start, TRAIL_DOT) == [VISITED, CYAN]

    wait_until(lambda: runner.state.runners[0].steps == 3, "the steps to be stored")
    runner.page.reload()
    runner.expect_steps(3)
    assert (runner.match_id, runner.pixel(start)) == (first, VISITED)

    runner.page.evaluate("window.sameLoad = true")
    runner.page.keyboard.press("r")
    runner.press([back, there] * 9)
    runner.expect_status("lost")
    assert runner.match_id == first
    expect(runner.part("result")).to_be_visible()
    runner.page.keyboard.press("r")
    runner.expect_steps(0)
    expect(runner.part("result")).to_be_hidden()
    assert runner.match_id != first
    assert runner.page.evaluate("window.sameLoad")
    setup = runner.state.setup
    others = [
        centre(at) for at, far in distances(setup.layout).items() if far and at != setup.start
    ]
    assert set(runner.pixels(*others)) == {PATH}
    assert runner.pixels(TRAIL_DOT, DOTS[0]) == [CYAN, WALL]
    runner.page.keyboard.press("t")
    assert runner.pixel(TRAIL_DOT) == WALL


def test_a_held_key_and_a_bump_make_no_further_steps_and_escape_abandons_the_run(new_runner):
    runner = new_runner(viewport={"width": 1000, "height": 600}).start()
    match_id, setup, way = runner.match_id, runner.state.setup, runner.way()
    at, steps = setup.start, 0
    while all(setup.layout.cell(step(at, d)) != "1" for d in DIRECTIONS):
        runner.press([way[steps]])
        at, steps = step(at, way[steps]), steps + 1
    runner.press(d for d in DIRECTIONS if setup.layout.cell(step(at, d)) == "1")
    expect(runner.part("narration")).to_contain_text("A wall is")
    for _ in range(3):
        runner.page.keyboard.down(KEYS[way[steps]])
    runner.expect_steps(steps + 1)
    assert runner.page.evaluate("scrollY") == 0

    runner.page.keyboard.press("Escape")
    runner.page.wait_for_url(f"{runner.site.url}/")
    wait_until(lambda: runner.site.state(match_id).status == "abandoned", "the run to be left")
    assert runner.site.state(match_id).runners[0].steps == steps + 1


def test_steps_show_in_the_next_frame_but_only_the_server_gives_a_victory(new_runner):
    runner = new_runner()
    held = []

    def hold_back_acts(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda m: held.append((server, m)) if '"act"' in m else server.send(m))

    runner.page.route_web_socket(re.compile("/ws/"), hold_back_acts)
    runner.start()
    at, way = runner.state.setup.start, runner.way()
    for direction in way:
        at = step(at, direction)
        [colour] = runner.page.evaluate(
            f"""async ([key, point]) => {{
                document.body.dispatchEvent(new KeyboardEvent("keydown", {{key, bubbles: true}}));
                await new Promise(requestAnimationFrame);
                return ({READ_PIXELS})([point]);
            }}""",
            [KEYS[direction], list(centre(at))],
        )
        assert tuple(colour) == YELLOW
    assert runner.state.runners[0].steps == 0
    assert runner.pixel((280, 220)) != GOLD

    wait_until(lambda: runner.page.evaluate("true") and len(held) == len(way), "the last step")
    for server, message in held:
        server.send(message)
    runner.expect_status("won")
    assert runner.pixel((280, 220)) == GOLD


def test_a_step_that_the_server_refuses_is_taken_back(new_runner):
    runner = new_runner()

    def spoil_acts(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda m: server.send(re.sub(r'"from":\[.*?\]', '"from":[0,0]', m)))

    runner.page.route_web_socket(re.compile("/ws/"), spoil_acts)
    runner.start()
    runner.press(runner.way()[:1])
    expect(runner.part("message")).to_have_text("You are no longer on that square.")
    runner.expect_steps(0)
    assert runner.pixel(centre(runner.state.setup.start)) == YELLOW


def test_a_layout_of_another_size_is_fitted_and_a_restart_keeps_it(new_runner, site, tmp_path):
    rows = ["1" * 28, "1" + "0" * 25 + "21", *["1" * 28] * 5]
    (tmp_path / "strip.txt").write_text("\n".join(rows))
    imported = site.run("importmaze", str(tmp_path / "strip.txt"), "--slug", "strip")
    assert imported.returncode == 0, imported.stderr
    runner = new_runner().start(path="/maze/?layout=strip")
    assert runner.pixels((280, 209), (280, 211), (530, 240), (280, 351)) == [
        BLACK,
        WALL,
        GOLD,
        BLACK,
    ]
    runner.page.reload()
    runner.wait_for_play()
    runner.press(runner.way())
    runner.button("Play again").click()
    runner.expect_steps(0)
    assert runner.state.setup.layout.grid == tuple(rows)


def test_a_start_that_fails_says_so_and_can_be_tried_again(new_runner):
    runner = new_runner()
    runner.page.route(
        "**/maze/", lambda r: r.abort() if r.request.method == "POST" else r.continue_()
    )
    runner.page.goto("/maze/")
    expect(runner.part("message")).to_contain_text("could not be started")
    runner.page.unroute("**/maze/")
    runner.page.keyboard.press("r")
    runner.wait_for_play()
