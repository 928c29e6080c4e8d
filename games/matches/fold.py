"""A match's state as a fold over its log. Live play, recovery and replay all use this one."""

import time
from collections import deque
from functools import cache
from typing import Any, Generic, NamedTuple

import msgspec

from games.bots.team import MEMORY
from games.rules.engine import AnyEngine, ChangeT, Event, Outcome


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

    def now(self) -> int:
        """The match's time. It never runs backwards, whatever this host's clock says."""
        last: int = self.state.now
        return max(last, int((time.time() - self.created_s) * 1000))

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

    def take(self, body: str) -> None:
        """Takes the log's next row."""
        entry = _decoder(self.engine).decode(body)
        self._advance(entry, self.engine.apply(self.state, entry))

    def _advance(self, entry: Entry[Any], state: Any) -> None:
        if entry.seq != self.seq + 1:
            raise ValueError(f"Match {self.match_id}: event {entry.seq} follows {self.seq}.")
        self.state, self.seq = state, entry.seq
        self.recent.append(entry)
        if entry.id is not None:
            self._answers[f"{entry.seat} {entry.id}"] = entry.seq
