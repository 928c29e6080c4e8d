"""Plays a match through its engine, and keeps what was asked beside what came of it."""

from random import Random

import msgspec

from games import data, kinds
from games.bots.team import choose
from games.matches.fold import Fold
from games.models import Match
from games.rules import commands
from games.rules.commands import Leave, Refusal
from games.rules.engine import DESERTED_AFTER_MS, Attendance
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.deal import deal
from tests.games.released import as_json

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


def dealt(name, game, seats, seed, level=None, **options):
    setup = deal(RULESETS[game, level], data.tile_set(game), seats, seed, **options)
    return Take(name, game, setup, level)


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
