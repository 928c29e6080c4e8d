"""Plays any game's rules as a room would, on a clock that the test moves."""

from games.rules.commands import Refusal
from games.rules.engine import EVERYBODY_HERE, Attendance


class Table:
    def __init__(self, engine, setup):
        self.engine, self.setup = engine, setup
        self.state = engine.begin(setup)
        self.now = 0
        self.log = []

    def _record(self, event):
        self.log.append(event)
        self.state = self.engine.apply(self.state, event)

    def send(self, seat, command, round_trip_ms=0):
        answer = self.engine.decide(self.state, seat, command, self.now)
        if not isinstance(answer, Refusal):
            if self.engine.allow_for_lag:
                answer = self.engine.allow_for_lag(self.state, answer, round_trip_ms)
            self._record(answer)
        return answer

    def accept(self, seat, command, round_trip_ms=0):
        answer = self.send(seat, command, round_trip_ms)
        assert not isinstance(answer, Refusal), answer
        return answer

    def refuse(self, seat, command):
        answer = self.send(seat, command)
        assert isinstance(answer, Refusal), answer
        return answer

    def wait(self, ms, away=None):
        """Lets time pass. `away` says for how long each absent seat has been gone by then."""
        self.now += ms
        attendance = Attendance(away, len(away) < self.state.seats) if away else EVERYBODY_HERE
        while event := self.engine.tick(self.state, self.now, attendance):
            self._record(event)

    def view(self, seat=0):
        return self.engine.view(self.state, seat, self.now)

    @property
    def result(self):
        return self.state.status, self.state.ending

    @property
    def outcome(self):
        return self.engine.outcome(self.state)
