"""The time to draw one frame of a fully explored mall: `python -m tests.bench.frame_time`.

Each frame is timed until its pixels can be read back, so the figure holds the rasterising too.
"""

from pathlib import Path
from random import Random
from statistics import median, quantiles

import msgspec
from playwright.sync_api import sync_playwright

from games.data import tile_set
from games.rules.commands import Act
from games.rules.magic_maze.catalogue import MALL
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.exploring import explore
from tests.support.services import find_program

FRAMES = 600
TARGET_MS = 4
CHROMIUMS = ("chromium", "chromium-browser", "chromium-headless-shell")
SCRIPTS = Path(__file__).parents[2] / "frontend/static/frontend/js"
# The board's size in CSS pixels on each screen, and the pixel ratio.
SCREENS = {
    "Laptop, 1280 × 720": (1280, 662, 1),
    "Desktop, 1920 × 1080": (1920, 1022, 1),
    "Phone, 390 × 844 at 3×": (390, 648, 3),
}
# A hero moves ten times a second, with their targets lit, so that every frame is drawn.
MEASURE = """async ([start, frames]) => {
  const { BoardView } = await import("/magic-maze/board-view.js");
  const { legalActs } = await import("/magic-maze/model/targets.js");
  const { predict } = await import("/magic-maze/model/prediction.js");
  const times = [];
  class TimedView extends BoardView {
    draw(ctx, frame) {
      const began = performance.now();
      const moving = super.draw(ctx, frame);
      ctx.getImageData(0, 0, 1, 1);
      times.push(performance.now() - began);
      return moving;
    }
  }
  const view = new TimedView(document.querySelector("canvas"));
  let state = { ...start, status: "playing" };
  for (let turn = 0; times.length <= frames; turn++) {
    const acts = legalActs(state, 0, 0);
    const act = acts[(turn * 7919) % acts.length];
    state = predict(state, [act]);
    const targets = legalActs(state, 0, 0).filter(({ hero }) => hero === act.hero);
    view.show(state, { time: turn * 100 });
    view.mark({ selected: act.hero, targets });
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return times;
}"""


def explored_mall():
    random = Random(1)
    draft = Draft(MAGIC_MAZE.begin(deal(MALL, tile_set("mall"), 1, 1)), 0, Act("explore"), 0)
    while draft.state.live_doors:
        explore(draft, random.choice(draft.state.live_doors))
    return msgspec.json.decode(msgspec.json.encode(MAGIC_MAZE.view(draft.state, 0, 0)))


def serve(route):
    """Answers from the tree, so that no request leaves the browser."""
    if path := route.request.url.split("/", 3)[3]:
        route.fulfill(path=SCRIPTS / path)
    else:
        canvas = '<canvas style="position: fixed; inset: 0; width: 100vw; height: 100vh">'
        route.fulfill(content_type="text/html", body=canvas)


def main():
    state = explored_mall()
    chromium = find_program(*CHROMIUMS, install="apt-get install chromium")
    print(f"{len(state['tiles'])} tiles, {FRAMES} frames, in ms. Target: p95 under {TARGET_MS}.")
    print(f"{'Screen':26}{'first':>8}{'median':>8}{'p95':>8}{'worst':>8}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, (width, height, ratio) in SCREENS.items():
            viewport = {"width": width, "height": height}
            page = browser.new_page(viewport=viewport, device_scale_factor=ratio)
            page.route("**/*", serve)
            page.goto("http://127.0.0.1/")
            first, *times = page.evaluate(MEASURE, [state, FRAMES])
            figures = (first, median(times), quantiles(times, n=20)[-1], max(times))
            print(f"{name:26}" + "".join(f"{figure:8.1f}" for figure in figures))
            page.close()


if __name__ == "__main__":
    main()
