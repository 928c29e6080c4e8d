"""A match's state as a fold over its log. Live play, recovery and replay all use this one."""

import time
from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import Any, Final, Generic, NamedTuple

import msgspec

from games.bots.team import MEMORY
from games.rules.engine import AnyEngine, ChangeT, Event, Outcome

# A log has room for the longest Maze, and for each seat to play several times a long Magic Maze.
MOST_EVENTS: Final = 10_000
MORE_FOR_A_SEAT: Final = 1_000


class Entry(Event[ChangeT], Generic[ChangeT], frozen=True, tag_field="type", tag="event"):
    """An event with its place in the log, and the id of the command that caused it."""

    seq: int
    id: str | None


class Row(NamedTuple):
    """An entry that is ready to be stored, with the state that it would lead to."""

    match_id: str
    entry: Entry[Any]
    body: str
    state: Any
    outcome: Outcome | None  # set if the entry ends the match


@cache
def _decoder(engine: AnyEngine) -> msgspec.json.Decoder[Entry[Any]]:
    return msgspec.json.Decoder(Entry[engine.change_type])  # type: ignore[name-defined]


class Fold:
    """Takes only what is stored, so its state is never ahead of the database."""

    def __init__(self, match_id: str, engine: AnyEngine, setup: str, created_s: float) -> None:
        self.match_id = match_id
        self.engine = engine
        self.state = engine.begin(msgspec.json.decode(setup, type=engine.setup_type))
        self.seq = 0
        self._answers: dict[str, int] = {}  # keyed by texts, which cost the collector nothing
        self.recent: deque[Entry[Any]] = deque(maxlen=MEMORY)
        self.created_s = created_s
        self._most_events = MOST_EVENTS + MORE_FOR_A_SEAT * self.state.seats

    def now(self) -> int:
        """The match's time. It never runs backwards, whatever this host's clock says."""
        last: int = self.state.now
        return max(last, int((time.time() - self.created_s) * 1000))

    def cut_off(self, now: int) -> Event[Any] | None:
        """The event that ends a match whose log is full. What is stored is folded at any length."""
        if self.seq < self._most_events or self.state.status.is_over:
            return None
        return self.engine.cut_off(self.state, now)

    def answer_to(self, seat: int, command_id: str) -> int | None:
        """The `seq` of the event that a command caused, if it has been accepted."""
        return self._answers.get(f"{seat} {command_id}")

    def propose(self, event: Event[Any], command_id: str | None = None) -> Row:
        entry = Entry(event.kind, event.at, event.seat, event.changes, self.seq + 1, command_id)
        state = self.engine.apply(self.state, entry)
        outcome = self.engine.outcome(state) if state.status.is_over else None
        return Row(self.match_id, entry, msgspec.json.encode(entry).decode(), state, outcome)

    def accept(self, row: Row) -> None:
        """Takes this fold's own proposal, now that it is stored."""
        self._advance(row.entry, row.state)

    def decode(self, body: str) -> Entry[Any]:
        return _decoder(self.engine).decode(body)

    def take(self, body: str) -> None:
        """Takes the log's next row."""
        entry = self.decode(body)
        self._advance(entry, self.engine.apply(self.state, entry))

    def skip_to(self, state: Any, recent: Sequence[Entry[Any]], last_body: str) -> None:
        """Goes on from an earlier fold, unless its last row was rolled back and is another now.

        `answer_to` will not know the commands that were skipped.
        """
        if self.decode(last_body) == recent[-1]:
            self.state, self.seq = state, recent[-1].seq
            self.recent.extend(recent)

    def _advance(self, entry: Entry[Any], state: Any) -> None:
        if entry.seq != self.seq + 1:
            raise ValueError(f"Match {self.match_id}: event {entry.seq} follows {self.seq}.")
        self.state, self.seq = state, entry.seq
        self.recent.append(entry)
        if entry.id is not None:
            self._answers[f"{entry.seat} {entry.id}"] = entry.seq
