"""Plays matches through their engines, and keeps what was asked beside what came of it."""

from collections import deque
from random import Random

import msgspec
from msgspec.structs import replace

from games import data, kinds
from games.bots.team import choose, suggest
from games.matches.fold import Fold
from games.models import Match
from games.modes import daily, tutorial
from games.rules import commands
from games.rules.commands import ACTIONS, COLOURS, Act, Leave, Refusal, ReturnPawn, Signal
from games.rules.engine import DESERTED_AFTER_MS, Attendance
from games.rules.grid import DIRECTIONS
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.movement import destinations
from games.rules.magic_maze.view import legal
from games.rules.maze.state import deal_race, deal_solo
from tests.games.released import as_json, write
from tests.games.released.twists import TWISTS, changes, together

VIEW_EVERY = 20  # events
# Changes after which a view is kept as well.
TELLING = ("HandsChanged", "FarSightChanged", "AlarmSounded", "ClockSet", "CoverChanged")


def begin(play):
    engine = Match(game=play["game"], rules_version=play["rules_version"]).engine
    return Fold("released", engine, play["setup"], created_s=0)


def perform(fold, line):
    """Does a line of a script as a room would. Gives the new log rows and any refusal's code."""
    engine, bodies = fold.engine, []

    def store(event):
        row = fold.propose(event)
        fold.accept(row)
        bodies.append(row.body)

    if line["do"] == "tick":
        attendance = Attendance(dict(line["away"]), line["watched"])
        while event := engine.tick(fold.state, line["now"], attendance):
            store(event)
        return bodies, None
    if line["do"] == "chat":
        answer = engine.refuse_chat(fold.state, line["text"])
    else:
        command = msgspec.convert(line["fields"], getattr(commands, line["do"]))
        answer = engine.decide(fold.state, line["seat"], command, line["now"])
    if isinstance(answer, Refusal):
        return bodies, answer.code
    if answer is not None:
        store(answer)
    return bodies, None


class Take:
    """A match that is being recorded."""

    def __init__(self, name, game, setup, level=None):
        version = kinds.named(game).version
        self.play = {"name": name, "game": game, "level": level, "rules_version": version}
        self.play |= {"setup": msgspec.json.encode(setup).decode()}
        self.play |= {"log": [], "script": [], "views": []}
        self.fold, self.random = begin(self.play), Random(name)
        self.now, self.away_since = 0, {}
        self.look()

    @property
    def state(self):
        return self.fold.state

    def look(self):
        fold = self.fold
        for seat in (*range(self.state.seats), None):
            view = as_json(fold.engine.view(self.state, seat, self.now))
            if seat is not None and "legal" in view:
                view = {"legal": view["legal"]}  # the rest is what a spectator sees
            seen = {"seq": fold.seq, "seat": seat, "now": self.now, "view": view}
            self.play["views"].append(seen)

    def do(self, what, **fields):
        line = as_json({"do": what, "now": self.now, **fields})
        bodies, code = perform(self.fold, line)
        self.play["log"] += bodies
        due = self.fold.engine.due(self.state)
        self.play["script"].append(line | {"code": code, "seq": self.fold.seq, "due": due})
        kinds = {type(each).__name__ for each in self.fold.recent[-1].changes} if bodies else ()
        if kinds and (self.fold.seq % VIEW_EVERY == 0 or kinds.intersection(TELLING)):
            self.look()
        return code

    def wait(self, ms, watched=True):
        self.now += ms
        away = [(seat, self.now - since) for seat, since in self.away_since.items()]
        self.do("tick", away=away, watched=watched)

    def go_away(self, *seats):
        self.away_since = dict.fromkeys(seats, self.now)

    def send(self, seat, command, **note):
        return self.do(type(command).__name__, seat=seat, fields=command, **note)

    def act(self, act, **note):
        holders = (seat for seat, hand in enumerate(self.state.hands) if act.action in hand)
        return self.send(next(holders, 0), act, **note)

    def finish(self):
        assert self.state.status.is_over, self.play["name"]
        self.send(0, Leave())
        self.do("chat", text="hello")
        self.look()
        return self.play | {"outcome": as_json(self.fold.engine.outcome(self.state))}


def run(take, seat, gap_ms=300, steps=99):
    """Takes the shortest way through a Maze."""
    for _ in range(steps):
        take.wait(gap_ms)
        if take.state.runners[seat].status.is_over:
            return
        alone = replace(take.state, runners=(take.state.runners[seat],), seats=1, bots=frozenset())
        take.send(seat, suggest(alone, take.now)[1])


def stumble(take, seat):
    """Tries what the Maze refuses, and then steps anywhere until the steps run out."""
    for command in (Act("explore"), Act("north", origin=(0, 0)), Act("east", to=(0, 0)), Signal(1)):
        take.send(seat, command)
    while not take.state.runners[seat].status.is_over:
        take.wait(100)
        take.send(seat, Act(take.random.choice(DIRECTIONS)))


def mazes():
    layout = data.standard_layout()
    for game, setup in (("maze", deal_solo(layout, 1)), ("daily", daily.deal(2))):
        for ending in ("won", "out of steps", "left", "deserted"):
            take = Take(f"{game} {ending}", game, setup)
            take.wait(500, watched=False)
            take.send(0, Act("north"))
            run(take, 0, steps=99 if ending == "won" else 2)
            if ending == "out of steps":
                stumble(take, 0)
            elif ending == "left":
                take.send(0, Leave())
            elif ending == "deserted":
                desert(take)
            yield take.finish()

    take = Take("race won", "race", deal_race(layout, 3, 6, frozenset({5})))
    take.send(0, Act("north"))
    take.send(3, Leave())
    take.wait(3000)
    run(take, 1)
    run(take, 0)
    stumble(take, 2)
    take.send(2, Act("north"))
    let_bots_play(take, slots=150, slot_ms=400)  # and the fifth runner's time runs out
    yield take.finish()
    for name, away in (("race out of time", ()), ("race deserted", (0, 1))):
        take = Take(name, "race", deal_race(layout, 4, 2))
        take.wait(3000)
        run(take, 0, steps=3)
        take.go_away(*away)
        run_out(take)
        yield take.finish()


def desert(take):
    take.go_away(*take.state.people)
    take.wait(DESERTED_AFTER_MS - 1, watched=False)
    take.wait(1, watched=False)


def run_out(take):
    while (due := take.fold.engine.due(take.state)) is not None:
        take.wait(max(0, due - take.now - 1))
        take.wait(1)


def let_bots_play(take, slots, slot_ms=1000):
    for _ in range(slots):
        if not take.state.status.is_over:
            take.wait(slot_ms)
            for seat, command in choose(take.state, take.fold.recent, take.now, "normal"):
                take.send(seat, command)


def way(state, hero, goals):
    """The acts that take a hero to the nearest of some squares, by no hourglass on the way."""
    actions = [each for each in ACTIONS if any(each in hand for hand in state.hands)]
    start = state.heroes[hero]
    ways, queue = {start: []}, deque([start] if start else [])
    while queue:
        at = queue.popleft()
        if at in goals:
            return ways[at]
        if at == start or state.board.squares[at].kind != "time":
            for action in actions:
                for to in destinations(state, hero, at, action):
                    if to not in ways:
                        ways[to] = [*ways[at], Act(action, hero, at, to)]
                        queue.append(to)
    return None


def unspent(state, kind):
    return [square.at for square in state.board.all_of(kind) if square.at not in state.spent]


def step(take, act):
    """Makes a move, and tries a talk window if it opens one."""
    if take.state.status.is_over:
        return
    take.act(act)
    if take.state.talk_since == take.now:
        for text in ("hello", "👍"):
            take.do("chat", text=text, why="window")
        take.wait(999)
        take.act(Act("north", "green", take.state.heroes["green"]))
    take.wait(250)


def visit(take, hero, goals):
    acts = way(take.state, hero, goals)
    for act in acts or ():
        step(take, act)
    return acts is not None


def flip(take):
    goals = unspent(take.state, "time")
    hero = next((hero for hero in COLOURS if way(take.state, hero, goals)), None)
    if hero:
        take.wait(max(0, take.state.ends_at - take.now - 40_000))
    return hero and visit(take, hero, goals)


def gaze(take, tiles):
    """Lays some tiles by a crystal ball. The hero walks off when the play goes on."""
    found = visit(take, "purple", unspent(take.state, "crystal_ball"))
    for _ in range(tiles if found else 0):
        for door in take.state.live_doors[-1:]:
            step(take, Act("explore", "purple", take.state.heroes["purple"], door))
    return found


def try_a_barrier(take, kind):
    """Every hero who can get to one tries to cross it."""
    edges = [edge for edge, each in take.state.board.barriers.items() if each.kind == kind]
    tried = False
    for at, side in edges[:1]:
        for hero in COLOURS:
            if visit(take, hero, [at]):
                step(take, Act(side, hero, at))
                tried = True
                if take.state.heroes[hero] == at:  # makes room for the next
                    aside = set(take.state.board.squares) - {at, *unspent(take.state, "time")}
                    visit(take, hero, aside)
    return tried


def try_a_restriction(take):
    """Walks as if there were none, until it is in the way."""
    for rule in take.state.restrictions:
        for hero in rule.heroes:
            for act in way(replace(take.state, restrictions=()), hero, rule.squares) or ():
                if take.act(act, why="restricted"):
                    return True
                take.wait(250)
    return False


def bump(take):
    """A hero walks to where another one stands."""
    state = take.state
    ghosts = replace(state, heroes=dict.fromkeys(COLOURS) | {"green": state.heroes["green"]})
    acts = way(ghosts, "green", [state.heroes[hero] for hero in COLOURS if hero != "green"])
    for act in acts or ():
        step(take, act)
    return acts


def try_another_exit(take):
    """After the alarm, a hero stops on an exit that is not of the colour it wants."""
    state = take.state
    for hero in COLOURS if state.alarm else ():
        exits = [e.at for e in state.board.all_of("exit") if e.colour != state.rules.wants[hero]]
        if visit(take, hero, exits):
            return True
    return False


def disable_a_camera(take):
    cameras = unspent(take.state, "camera")
    return len(cameras) > 1 and visit(take, "yellow", cameras)


def explore_everything(take):
    """Goes on where bots would stop, so that the tiles of every level come up."""
    for door in take.state.live_doors:
        hero = take.state.board.squares[door].door.colour or "green"
        if visit(take, hero, [door]):
            step(take, Act("explore", hero, door))
            break
    return not take.state.live_doors


def vortex_after_the_alarm(take):
    for hero, at in take.state.heroes.items() if take.state.alarm else ():
        vortexes = [each.at for each in take.state.board.all_of("vortex") if each.colour == hero]
        if at and (others := [to for to in vortexes if to != at]):
            step(take, Act("vortex", hero, at, others[0]))
            return True
    return False


def signal(take):
    """Every seat signals. The pawn is handed back, or goes home by itself."""
    seats = take.state.seats
    for seat in range(seats):
        other = (seat + 1) % seats
        for target in (seat, other, other):
            take.send(seat, Signal(target))
        take.send(seat, ReturnPawn())
        if seat:
            take.send(other, ReturnPawn())
            take.send(seat, Signal(other))
        else:
            take.wait(9_999)
            take.wait(1)
    take.send(0, Signal(seats - 1))  # and this one stays until its holder acts
    return True


def blunder(take):
    """Asks for things at random that are not among the legal ones."""
    state, pick = take.state, take.random.choice
    seat, hero = pick(range(state.seats)), pick(COLOURS)
    at = pick([state.heroes[hero]] * 8 + [None, (99, 99)])
    act = Act(pick([*state.hands[seat] * 4, *ACTIONS]), hero, at, pick([None, None, (1, 1)]))
    if isinstance(take.fold.engine.decide(state, seat, act, take.now), Refusal):
        take.send(seat, act)


def heist(take, errands=(), moves=500, noise=0.0):
    """Plays as bots would, but runs each errand as soon as it can be done."""
    errands = list(errands)
    take.act(Act("north", "green", take.state.heroes["green"]))
    take.do("chat", text="hello")
    take.wait(3000)
    take.do("chat", text="👍")
    take.act(Act("vortex", "green", take.state.heroes["green"], (99, 99)))
    for _ in range(moves):
        errands = [each for each in errands if take.state.status.is_over or not each(take)]
        if take.state.status.is_over:
            break
        blunder(take)
        state = take.state
        acts = [act for seat in range(state.seats) for act in legal(state, seat, take.now)]
        if acts and take.random.random() < noise:
            step(take, take.random.choice(acts))
        elif advice := suggest(state, take.now):
            step(take, advice[1])
        else:
            take.wait(1000)


def dealt(name, game, seats, seed, level=None, **options):
    setup = deal(RULESETS[game, level], data.tile_set(game), seats, seed, **options)
    return Take(name, game, setup, level)


def won(game, seats, shows, level=None, ball_tiles=2, how="won"):
    """The first deal that is won, and that shows what it is meant to."""
    errands = [
        signal,
        bump,
        try_a_restriction,
        disable_a_camera,
        lambda take: gaze(take, ball_tiles),
        lambda take: try_a_barrier(take, "low_door"),
        lambda take: try_a_barrier(take, "gate"),
        lambda take: take.state.doomed != () and flip(take),
        explore_everything,
        vortex_after_the_alarm,
        try_another_exit,
    ]
    name = f"{game} {level} {how}" if level else f"{game} {how}"
    for seed in range(100 * (level or 0), 100 * (level or 0) + 40):
        take = dealt(name, game, seats, seed, level)
        heist(take, errands)
        if take.state.status == "won" and shows(play := take.finish()):
            return play
    raise AssertionError(f"No deal gave: {name}")


def magic_mazes():
    yield won("classic", 4, lambda play: changes(play, "clock_set"))
    yield won("mall", 5, lambda play: together(play, "barrier_lifted", "clock_set"))
    for level, shows in TWISTS.items():
        yield won("tabletop", 3 + level % 3, shows, level)
    walk_off = ("hero_moved", "far_sight_changed", "square_spent")
    yield won("tabletop", 2, lambda play: together(play, *walk_off), 5, 1, "won on half a ball")
    for (game, level), rules in RULESETS.items():
        seats = min(max(rules.min_players, (1, 2, 6, 7, 8)[(level or 1) % 5]), rules.max_players)
        name = f"{game} {level} out of time" if level else f"{game} out of time"
        take = dealt(name, game, seats, level or 0, level)
        heist(take, [flip, lambda take: gaze(take, 1), explore_everything], moves=25, noise=0.6)
        run_out(take)
        yield take.finish()

    for game, level in (("classic", None), ("mall", None), ("tabletop", 9)):
        take = dealt(f"{game} with a stand-in", game, 4, 7, level, bots=frozenset({3}))
        heist(take, moves=5)
        take.send(take.state.signallers[0], Signal(1 if take.state.signallers[0] != 1 else 2))
        take.go_away(1, 2)
        for ms in (1, 19_998, 1):
            take.wait(ms)
        let_bots_play(take, slots=15)
        take.go_away()
        heist(take, moves=500 if game == "classic" else 10)
        take.go_away(0, 1, 2)
        run_out(take)
        yield take.finish()

    take = dealt("mall left", "mall", 2, 8, bots=frozenset({1}), clock_ms=600_000)
    heist(take, moves=10)
    take.send(0, Leave())
    yield take.finish()
    take = dealt("tabletop deserted with no clock", "tabletop", 2, 9, 3, clock_ms=None)
    heist(take, [lambda take: visit(take, "green", unspent(take.state, "time"))], moves=20)
    desert(take)
    yield take.finish()
    yield from dead_ends()


def dead_ends():
    """A whole stack of the built-in tiles never leads to one."""
    setup = deal(RULESETS["classic", None], data.tile_set("classic"), 4, 1)
    for name, tiles in (("at once", 0), ("after a tile", 1)):
        take = Take(f"dead end {name}", "classic", replace(setup, stack=setup.stack[:tiles]))
        heist(take, [explore_everything])
        yield take.finish()


def lessons():
    for number, lesson in tutorial.LESSONS.items():
        take = Take(f"lesson {number}", "tutorial", tutorial.setup_of(lesson), number)
        take.wait(0)
        goals = [each.goal for each in lesson.steps]
        if "explored" in goals:
            explore_everything(take)
        if "time-square" in goals:
            assert visit(take, "orange", unspent(take.state, "time"))
        for hero in (hero for hero in COLOURS if f"{hero}-item" in goals):
            items = [each.at for each in take.state.board.all_of("item") if each.colour == hero]
            assert visit(take, hero, items)
        if "escaped" in goals:
            heist(take)
        elif number % 2:
            take.send(0, Leave())
        else:
            desert(take)
        yield take.finish()


def record(folder):
    from tests.games.released import later_plays  # it builds on this module

    write(folder / "plays.json.xz", [*mazes(), *lessons(), *magic_mazes(), *later_plays.plays()])
