"""Somebody at a browser, who acts through real keys and clicks."""

from contextlib import suppress

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from games.rules.commands import COLOURS
from tests.support.play import shortest_way
from tests.support.services import wait_until

ARROWS = {"north": Keys.UP, "east": Keys.RIGHT, "south": Keys.DOWN, "west": Keys.LEFT}
MALL = "const { session, view, controls } = watched.main.page;"
# Where in the window to click for a move of the selected hero.
FIRST_TARGET = """
    const [act] = controls.targets;
    if (!act) return null;
    const [x, y] = view.lens().locate(watched.marks.handleOf(session.state, act).at);
    const box = view.canvas.getBoundingClientRect();
    const point = [Math.round(box.x + x), Math.round(box.y + y)];
    return document.elementFromPoint(...point) === view.canvas ? point : null;
"""
COUNT_COLOURS = """
    const canvas = document.querySelector(arguments[0]);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer).filter((_, index) => index % 97 === 0)).size;
"""


class Person:
    def __init__(self, driver, site):
        self.driver, self.site, self.name = driver, site, driver.name

    def open(self, path):
        self.driver.get(self.site.url + path)

    def run(self, script, *values):
        return self.driver.execute_script(script, *values)

    def keep_trying(self, attempt, what):
        """Until it gives something true. The page, or a part of it, may be replaced meanwhile."""
        last_error = None

        def attempt_once():
            nonlocal last_error
            try:
                return attempt()
            except WebDriverException as error:
                last_error = error
                return None

        try:
            return wait_until(attempt_once, f"{what} in {self.name}", timeout=90)
        except AssertionError as failure:
            with suppress(WebDriverException):
                failure.add_note(self.run("return `${location}\\n${document.body.innerText}`"))
            raise failure from last_error

    def until(self, script, *values):
        return self.keep_trying(lambda: self.run(script, *values), f"{script} {values}")

    def see(self, selector, text=""):
        """Waits until the element is shown with this in its text, and gives the text."""
        script = """
            const found = document.querySelector(arguments[0]);
            const isShown = document.readyState === "complete" && found?.getClientRects().length;
            return isShown && found.textContent.includes(arguments[1]) && [found.textContent];
        """
        return self.until(script, selector, text)[0]

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def fill(self, selector, text):
        self.see(selector)
        self.find(selector).send_keys(text)

    def press(self, selector):
        """Clicks, and again only if the element moved or was replaced under the pointer."""
        self.see(selector)
        self.run("sessionStorage.aimedAt = arguments[0]", selector)

        def click():
            if self.run("return !sessionStorage.aimedAt"):
                return True
            self.find(selector).click()
            return False

        self.keep_trying(click, f"a click on {selector}")

    def take_errors(self):
        """What went wrong in this tab's scripts since it was last asked."""
        return self.run("const { errors } = sessionStorage; sessionStorage.clear(); return errors")

    @property
    def match_id(self):
        return self.run("return location.pathname").split("/")[-2]

    def see_a_drawing(self, selector):
        self.keep_trying(lambda: self.run(COUNT_COLOURS, selector) > 3, f"a drawing on {selector}")

    def solve_maze(self):
        self.see("[data-part=maze][data-status=playing]")
        self.see_a_drawing(".maze-board canvas")
        setup = self.site.state(self.match_id).setup
        way = shortest_way({"grid": setup.layout.grid, "position": setup.start})
        ActionChains(self.driver).send_keys(*(ARROWS[direction] for direction in way)).perform()

    def see_the_mall(self):
        self.see("[data-part=match][data-status=playing]")
        self.until(f"{MALL} return session.settled")
        self.see_a_drawing("[data-part=board]")

    def move_a_hero(self):
        """Clicks heroes and their highlighted squares until the server has stored a move."""
        self.see_the_mall()
        seat, latest = self.run(f"{MALL} return session.seat"), self.site.follow(self.match_id)
        before = latest().actions_made[seat]

        def try_each_hero():
            for colour in COLOURS:
                self.press(f".dock-heroes [data-part={colour}]")
                self.until(f"{MALL} return !view.lens().moving")
                if point := self.run(MALL + FIRST_TARGET):
                    pointer = ActionChains(self.driver, duration=0)
                    pointer.w3c_actions.pointer_action.move_to_location(*point).click()
                    pointer.perform()
                    self.until(f"{MALL} return session.settled")
                if latest().actions_made[seat] > before:
                    return True
            return False

        self.keep_trying(try_each_hero, "a move")

    def see_the_stored_heroes(self):
        def agrees():
            stored = self.site.state(self.match_id).heroes
            shown = self.run(f"{MALL} return session.state.heroes")
            return shown == {colour: list(at) for colour, at in stored.items()}

        self.keep_trying(agrees, "the heroes where the server has them")
