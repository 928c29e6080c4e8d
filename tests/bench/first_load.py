"""What a first visit feels like: Chromium on a slow line, against the default server."""

import time

from playwright.sync_api import sync_playwright

from tests.bench.contenders import CONTENDERS, UNDER_DAPHNE
from tests.bench.frame_time import CHROMIUMS
from tests.support.services import find_program

BYTES_A_SECOND = 1_600_000 / 8
SLOW_LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
FAST_LINE = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
PHONE = {"width": 390, "height": 844}
# What pages fetch ahead helps only a visitor who reads before they tap, so that is varied.
READING_S = (0, 1, 4)
# Asked at each frame. A locator's own waiting backs off to half a second.
MAZE = "() => document.querySelector('.maze[data-status=playing]')"
MALL = "() => document.querySelector('[data-status=playing] canvas')"
ANOTHER_MAZE = f"(last) => location.href !== last && ({MAZE})()"


class Visitor:
    """Has an empty cache, and counts what crosses the line."""

    def __init__(self, browser, url, line=SLOW_LINE):
        # What a service worker asks for would be neither slowed nor counted.
        self.page = browser.new_page(base_url=url, viewport=PHONE, service_workers="block")
        self.sizes = []
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", line)
        network.on("Network.loadingFinished", self._count)

    def _count(self, finished):
        if size := finished["encodedDataLength"]:  # none when it came from the cache
            self.sizes.append(size)

    def time(self, name, step):
        self.sizes.clear()
        began = time.perf_counter()
        step()
        seconds = time.perf_counter() - began
        print(f"{name:46}{seconds:8.2f}{len(self.sizes):10}{sum(self.sizes) / 1000:6.0f}")

    def arrive(self):
        self.page.goto("/")

    def read(self, seconds):
        self.page.wait_for_timeout(1000 * seconds)

    def play(self, door, is_playable):
        self.page.locator(f"{door} .primary").dispatch_event("click")
        self.page.wait_for_function(is_playable)

    def use_up_the_steps(self):
        for key in ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight") * 12:
            self.page.keyboard.press(key, delay=20)
        self.page.locator("[data-part=result]").wait_for()

    def restart(self):
        last = self.page.url
        self.page.keyboard.press("r")
        self.page.wait_for_function(ANOTHER_MAZE, arg=last)


def visit(browser, url, reading_s):
    runner = Visitor(browser, url)
    runner.time("The home page has loaded", runner.arrive)
    runner.read(reading_s)
    runner.time("From the tap to a playable Maze", lambda: runner.play(".maze-door", MAZE))
    runner.use_up_the_steps()
    runner.time("From R to the next maze", runner.restart)
    runner.page.close()

    robber = Visitor(browser, url)
    robber.arrive()
    robber.read(reading_s)
    robber.time("From the tap to a Magic Maze board", lambda: robber.play(".mall-door", MALL))
    robber.page.close()


def report():
    chromium = find_program(*CHROMIUMS, install="apt-get install chromium")
    with CONTENDERS[UNDER_DAPHNE]() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        # The server's first pages compile its templates, which a visitor does not wait for.
        for door, is_playable in ((".maze-door", MAZE), (".mall-door", MALL)):
            earlier = Visitor(browser, server.site.url, FAST_LINE)
            earlier.arrive()
            earlier.play(door, is_playable)
            earlier.page.close()
        for reading_s in READING_S:
            title = f"A first visit, tapping after {reading_s} s"
            print(f"{title:46}{'seconds':>8}{'requests':>10}{'KB':>6}")
            visit(browser, server.site.url, reading_s)
