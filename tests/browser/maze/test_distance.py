"""The same play gets the same time, from near and from far. Run it with `-s` for the figures."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import open_lobby, take_seat
from tests.support.latency_proxy import LatencyProxy

pytestmark = pytest.mark.long

FIRST_MS, STEP_MS, WITHIN_MS = 500, 150, 50
# Presses a shortest way's keys on a timetable that starts when the page hears of a maze.
PLAYER = """
const KEYS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const press = (key) =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
function play({ grid, start }) {
    const ways = new Map([[String(start), []]]);
    for (const [at, way] of ways) {
        const [x, y] = at.split(",").map(Number);
        if (grid[y][x] === "2") {
            return way.forEach((key, index) => setTimeout(press, FIRST_MS + index * STEP_MS, key));
        }
        for (const [key, [dx, dy]] of Object.entries(KEYS)) {
            const to = String([x + dx, y + dy]), isOpen = (grid[y + dy]?.[x + dx] ?? "1") !== "1";
            if (isOpen && !ways.has(to)) ways.set(to, [...way, key]);
        }
    }
}
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        let first;
        this.addEventListener("message", ({ data }) => {
            const { type, state, changes = [] } = JSON.parse(data);
            if (type === "snapshot") first = state;
            if (state?.status === "playing") play(state);
            for (const change of changes) {
                if (change.type === "started") play(first);
                if (change.type === "maze_dealt") play(change);
            }
        });
    }
};
""".replace("FIRST_MS", str(FIRST_MS)).replace("STEP_MS", str(STEP_MS))


@pytest.fixture
def near_and_far(site, new_runner):
    with LatencyProxy(site, round_trip_s=0.2) as proxy:
        runners = [new_runner(impatient=True, base_url=url) for url in (site.url, proxy.url)]
        for runner in runners:
            runner.page.add_init_script(PLAYER)
        yield runners


def beyond_the_timetable(state, seat=0):
    """For each maze, by how much its time differs from what the player took."""
    splits = [0, *state.splits, state.runners[seat].time_ms]
    return [
        splits[number + 1] - splits[number] - FIRST_MS - STEP_MS * (maze.par - 1)
        for number, maze in enumerate(state.mazes or [state.setup])
    ]


def assert_alike(near, far):
    print(f"Beyond the timetable, in ms: near {near}, far {far}")
    assert far == pytest.approx(near, abs=WITHIN_MS)


@pytest.mark.parametrize("path", ["/maze/", "/sprint/"])
def test_alone(near_and_far, path):
    found = []
    for runner in near_and_far:
        runner.page.goto(path)
        runner.expect_status("won")
        found.append(beyond_the_timetable(runner.state))
        clock = runner.part("time").inner_text()
        assert clock.startswith(f"{runner.state.runners[0].time_ms // 10 / 100:.2f}")
        expect(runner.part("result")).to_contain_text(clock)
        runner.page.goto(f"/matches/{runner.match_id}/replay/#t=99999")
        expect(runner.part("time")).to_have_text(clock)
    assert_alike(*found)


def test_in_a_race(near_and_far):
    near, far = near_and_far
    link = open_lobby(near.page, "race", name="Near")
    take_seat(far.page, link.removeprefix(near.site.url), name="Far")
    near.page.get_by_role("button", name="Start").click()
    near.expect_status("won")
    far.expect_status("won")
    assert_alike(*(beyond_the_timetable(near.state, seat) for seat in (0, 1)))
