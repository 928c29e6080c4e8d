"""A Magic Maze match page, as a test looks at it."""

from playwright.sync_api import expect

from tests.browser.people import log_in

SMALL_DESK = {"viewport": {"width": 900, "height": 560}}  # half the pixels to draw
# Only for looking. Whatever a test does to the page, it does through real input.
FIND_PARTS = """async () => {
  const { page } = await import(document.querySelector("script[src*='magic-maze/main']").src);
  window.parts = page;
}"""
# However slowly a test goes on, no short timer of the page runs out.
SLOW_TIMERS = "() => { const real = setTimeout; window.setTimeout = (run) => real(run, 60_000); }"
UNTIL = """new Promise((resolve, reject) => {
  const giveUp = performance.now() + 60_000;
  (function check() {
    if (CONDITION) resolve();
    else if (performance.now() > giveUp) reject(new Error("It never came true."));
    else setTimeout(check, 5);
  })();
})"""


def open_workbench(page):
    """Opens a page with no match on it, where scripts can `load` the client's modules by path."""
    page.goto("/accounts/login/")
    page.evaluate(
        """() => {
          const { src } = document.querySelector("script[src*='js/pages/site']");
          window.load = (path) => import(new URL(`../magic-maze/${path}.js`, src));
        }"""
    )
    return page


class Board:
    """Wraps a page that is on a match, or on its way there."""

    def __init__(self, page):
        self.page = page
        self.attach()

    @classmethod
    def open(cls, page, match_id, player=None):
        """Goes to a match, as a player made by `site.sign_up()` or else as whoever the page is."""
        if player:
            log_in(page, player.name)
        page.goto(f"/matches/{match_id}/")
        return cls(page)

    def attach(self):
        self.page.locator("[data-part=match][data-status]").wait_for()
        self.page.evaluate(FIND_PARTS)

    def reload(self):
        self.page.reload()
        self.attach()

    def read(self, expression, value=None):
        """Evaluates JavaScript that may use the page's `session`, `view` and `controls`."""
        script = (
            f"(value) => {{ const {{ session, view, controls }} = parts; return {expression}; }}"
        )
        return self.page.evaluate(script, value)

    def until(self, condition, value=None):
        self.read(UNTIL.replace("CONDITION", condition), value)

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def wait_for_status(self, status):
        expect(self.part("match")).to_have_attribute("data-status", status)

    def wait_for_state(self, state):
        """Until the page shows this state of the server's, and has nothing unanswered."""
        self.until(
            "session.settled && session.state.tiles.length === value.tiles"
            " && session.state.now >= value.now"
            " && Object.entries(value.heroes).every(([hero, at]) =>"
            " String(session.state.heroes[hero]) === String(at))",
            {
                "now": state.now,
                "tiles": len(state.board.tiles),
                "heroes": {hero: at and list(at) for hero, at in state.heroes.items()},
            },
        )

    def hero(self, colour):
        """Where the page shows a hero."""
        at = self.read("session.state.heroes[value]", colour)
        return at and tuple(at)

    def point(self, at):
        """The centre of a square in the window, once the camera is at rest."""
        self.until("!view.lens().moving")
        return self.in_window(*self.read("view.lens().locate(value)", list(at)))

    def in_window(self, x, y):
        box = self.part("board").bounding_box()
        return box["x"] + x, box["y"] + y

    def shows(self, at):
        """Whether a square's centre is on screen, and under no button."""
        on_top = "document.elementFromPoint(...value) === view.canvas"
        return self.read(on_top, list(self.point(at)))

    def colour_at(self, x, y):
        """The canvas's own pixel under a point of the window, as #rrggbb."""
        return self.page.evaluate(
            """([x, y]) => {
              const canvas = document.querySelector("[data-part=board]");
              const box = canvas.getBoundingClientRect();
              const scale = canvas.width / box.width;
              const ctx = canvas.getContext("2d");
              const { data } = ctx.getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1);
              const hex = (value) => value.toString(16).padStart(2, "0");
              return `#${[...data].slice(0, 3).map(hex).join("")}`;
            }""",
            [x, y],
        )
