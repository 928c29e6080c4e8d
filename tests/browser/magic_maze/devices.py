"""Makes a match's actions through the page: by mouse, touch, keyboard or gamepad."""

import time

import msgspec

from games.bots import suggest
from games.rules.commands import COLOURS
from games.rules.grid import OFFSETS, is_direction, manhattan, step
from games.rules.magic_maze.movement import destinations

LONGEST_GATE_S = 90
IS_TARGET = (
    "controls.targets.some((act) => act.action === value.action"
    " && String(act.to) === String(value.to))"
)


class Device:
    def __init__(self, board):
        self.board, self.page = board, board.page

    def perform(self, act, state):
        """Makes one of the rules' `Act`s, which is legal in `state`."""
        self.board.wait_for_state(state)
        if self.board.read("controls.selected") != act.hero:
            self.select(act.hero, state)
        self.board.until(IS_TARGET, as_json(act))
        self.act(act, state)
        self.board.until("session.settled")


class Mouse(Device):
    def press(self, at):
        self.page.mouse.click(*self.board.point(at))

    def select(self, hero, state):
        """Heroes who share a square take turns under the same press."""
        for _ in COLOURS:
            self.press(state.heroes[hero])
            if self.board.read("controls.selected") == hero:
                return
        raise AssertionError(f"No press selects the {hero} hero.")

    def act(self, act, state):
        at = act.to or act.origin
        if act.action == "explore":
            at = step(at, state.board.squares[at].door.side)
        elif at in state.heroes.values():
            # A press on the hero would select them. The way in is the arrow at the square's edge.
            dx, dy = OFFSETS[act.action if is_direction(act.action) else "north"]
            at = (at[0] - 0.42 * dx, at[1] - 0.42 * dy)
        self.press(at)


class Touch(Mouse):
    def press(self, at):
        self.page.touchscreen.tap(*self.board.point(at))


class Thumb(Touch):
    """Taps only what is in sight and large enough, as a person with a phone must."""

    signposts_tapped = 0

    def press(self, at):
        assert self.board.read("view.lens().size") >= 40
        super().press(at)

    def select(self, hero, _state):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        spot = "view.signposts.find((each) => each.hero === value && !each.goal)?.spot"
        if point := self.board.read(spot, hero):
            self.page.touchscreen.tap(*self.board.in_window(*point))
            self.signposts_tapped += 1
        else:
            self.board.part(hero).tap()

    def act(self, act, state):
        if act.action != "vortex":
            while not self.board.shows(act.to or act.origin):  # a slide longer than the screen
                self.board.part(act.action).tap()
            super().act(act, state)
            return
        choices = destinations(state, act.hero, act.origin, "vortex")
        for _ in range(choices.index(act.to) + 1):
            self.board.part("vortex").tap()
        if len(choices) > 1:
            self.press(act.to)


class Controller(Device):
    """A phone that plays on a shared screen: a tap acts, and a drag aims."""

    def __init__(self, board):
        super().__init__(board)
        self._browser = self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def middle_of(self, name):
        box = self.board.part(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, name):
        self.page.touchscreen.tap(*self.middle_of(name))

    def select(self, hero, _state):
        self.tap(hero)

    def aim(self, act):
        """Drags about until the aim is right, as somebody who watches the screen would."""
        x, y = self.middle_of(act.action)
        if is_direction(act.action):
            drags = [(0, -6 - 28 * manhattan(act.origin, act.to))]
        else:
            drags = [(dx, dy) for dx in range(-90, 91, 45) for dy in range(-90, 91, 45)]
        self.touch("touchStart", (x, y))
        for dx, dy in drags:
            self.touch("touchMove", (x + dx, y + dy))
            self.page.evaluate("new Promise(requestAnimationFrame)")
            if self.board.read("controls.aim && String(controls.aim.to) === String(value)", act.to):
                return
        raise AssertionError(f"No drag aims at {act}.")

    def let_go(self):
        self.touch("touchEnd")

    def act(self, act, _state):
        if self.board.read("controls.choices(value).length", act.action) > 1:
            self.aim(act)
            self.let_go()
        else:
            self.tap(act.action)


class Keyboard(Device):
    HEROES = dict(zip(COLOURS, "1234", strict=True))
    ACTIONS = {
        "north": "ArrowUp",
        "east": "ArrowRight",
        "south": "ArrowDown",
        "west": "ArrowLeft",
        "explore": "e",
        "escalator": "s",
        "vortex": "v",
    }
    CONFIRM = "Space"

    def press(self, key):
        self.page.keyboard.press(key)

    def select(self, hero, _state):
        self.press(self.HEROES[hero])

    def aim(self, button, squares):
        for _ in range(squares):
            self.press(f"Shift+{button}")

    def act(self, act, state):
        button = self.ACTIONS[act.action]
        if act.action == "vortex":
            self.pick(button, destinations(state, act.hero, act.origin, "vortex"), act.to)
        elif act.action == "explore" and state.far_sight and len(state.live_doors) > 1:
            self.pick(button, state.live_doors, act.to or act.origin)
        elif is_direction(act.action) and (squares := manhattan(act.origin, act.to)) > 1:
            self.aim(button, squares)
            self.press(self.CONFIRM)
        else:
            self.press(button)

    def pick(self, button, choices, choice):
        for _ in range(choices.index(choice) + 1):
            self.press(button)
        self.press(self.CONFIRM)


class Gamepad(Keyboard):
    """A pad with the standard mapping, behind the browser's own `getGamepads`."""

    HEROES = {"yellow": 3, "orange": 1, "green": 0, "purple": 2}
    ACTIONS = {
        "north": 12,
        "south": 13,
        "west": 14,
        "east": 15,
        "explore": 4,
        "escalator": 5,
        "vortex": 6,
    }
    CONFIRM = 7
    PLUG_IN = """() => {
      const pad = { mapping: "standard", buttons: [], axes: [0, 0] };
      navigator.getGamepads = () => [null, pad];
      window.usePad = async (frames) => {
        for (const { down = [], axes = [0, 0] } of [...frames, {}]) {
          pad.buttons = [...Array(17).keys()].map((index) => ({ pressed: down.includes(index) }));
          pad.axes = axes;
          await new Promise(requestAnimationFrame);
        }
      };
      dispatchEvent(new Event("gamepadconnected"));
    }"""

    def __init__(self, board):
        super().__init__(board)
        self.page.evaluate(self.PLUG_IN)

    def _use(self, *frames):
        """Holds the pad as each of these says for one frame, then lets go."""
        self.page.evaluate("(frames) => usePad(frames)", list(frames))

    def press(self, button):
        self._use({"down": [button]})

    def aim(self, button, squares):
        self._use(*[{"down": [self.CONFIRM]}, {"down": [self.CONFIRM, button]}] * squares)

    def push_stick(self, x, y):
        self._use({"axes": [x, y]})


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def play(site, match_id, devices, until=lambda state: False):
    """Makes a bot's choices with people's devices, listed by seat. Gives the actions made."""
    latest = site.follow(match_id)
    made, state, idle_since = [], latest(), time.monotonic()
    while not state.status.is_over and not until(state):
        # Asked as if a little later, a bot waits for no talk window. The page does that.
        if suggestion := suggest(state, state.now + 2000):
            seat, act = suggestion
            devices[seat].perform(act, state)
            made.append(act)
            idle_since = time.monotonic()
        else:
            assert time.monotonic() - idle_since < LONGEST_GATE_S, "The bot sees nothing to do."
            time.sleep(0.05)
        before, state = state, latest()
        assert not suggestion or state.actions_made != before.actions_made, f"Not made: {act}"
    return made
