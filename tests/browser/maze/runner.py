"""Plays the Maze page, and reads its canvas."""

import re

from playwright.sync_api import expect

from games.rules.grid import DIRECTIONS, OPPOSITE, step
from games.rules.maze.layout import distances

KEYS = {"north": "ArrowUp", "east": "ArrowRight", "south": "ArrowDown", "west": "ArrowLeft"}
BLACK, WHITE, RED, CYAN = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 255, 255)
WALL, PATH, GOLD, YELLOW = (0, 0, 139), (211, 211, 211), (255, 215, 0), (255, 255, 0)
# Gives the colour at each point of the 560 × 560 drawing, whatever the canvas's real size.
READ_PIXELS = """(points) => {
    const canvas = document.querySelector(".maze-board canvas");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return points.map((point) => {
        const [x, y] = point.map((each) => Math.floor((each * width) / 560));
        return [...data.slice(4 * (y * width + x), 4 * (y * width + x) + 3)];
    });
}"""
DASH = """(keys) => {
    for (const key of keys) {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
}"""


def centre(square, size=40):
    return ((square[0] + 0.5) * size, (square[1] + 0.5) * size)


class Runner:
    """Somebody on the page of a match, whose stored state the test may also look at."""

    def __init__(self, page, site):
        self.page, self.site = page, site

    def start(self, *, par_is_even=None, path="/maze/"):
        """Every way to the goal is as even or odd as par, so some tests need a certain deal."""
        while True:
            self.page.goto(path)
            self.wait_for_play()
            if par_is_even in (None, self.state.setup.par % 2 == 0):
                return self

    def wait_for_play(self):
        self.expect_status("playing")

    def expect_status(self, status):
        expect(self.part("maze")).to_have_attribute("data-status", status)

    def expect_steps(self, steps):
        expect(self.part("steps")).to_have_text(re.compile(f"^{steps} /"))

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def button(self, name):
        """One of the result's."""
        return self.part("result").get_by_role("button", name=name)

    def on_screen(self, square):
        box, side = self.part("board").bounding_box(), len(self.state.setup.layout.grid)
        x, y = centre(square, box["width"] / side)
        return {"x": box["x"] + x, "y": box["y"] + y}

    @property
    def match_id(self):
        return self.page.evaluate("location.pathname").split("/")[-2]

    @property
    def state(self):
        return self.site.state(self.match_id)

    def way(self, steps=0):
        """A shortest way from the start, after as much going to and fro as makes it `steps`."""
        setup = self.state.setup
        far, at, way = distances(setup.layout), setup.start, []
        while far[at]:
            way.append(next(d for d in DIRECTIONS if far.get(step(at, d)) == far[at] - 1))
            at = step(at, way[-1])
        return [way[0], OPPOSITE[way[0]]] * ((steps - len(way) + 1) // 2) + way

    def press(self, way, delay_ms=0):
        for direction in way:
            self.page.keyboard.press(KEYS[direction], delay=delay_ms)

    def dash(self, way):
        """As `press`, in one call to the browser. On a busy machine each call is slow."""
        self.page.evaluate(DASH, [KEYS[direction] for direction in way])

    def pixels(self, *points):
        """The colours once all that is owed has been drawn."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return [
            tuple(colour) for colour in self.page.evaluate(READ_PIXELS, list(map(list, points)))
        ]

    def pixel(self, point):
        return self.pixels(point)[0]
