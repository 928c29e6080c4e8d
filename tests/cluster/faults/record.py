"""What one player saw of one match. The checker trusts this, and nothing that a server says."""

from dataclasses import dataclass, field


@dataclass
class Board:
    """As much of a match as a client works out for itself, from a snapshot and later events."""

    seq: int
    status: str
    pieces: dict  # a hero's colour or a runner's seat, to a square

    @classmethod
    def of(cls, seq, state):
        runners = {seat: each["position"] for seat, each in enumerate(state.get("runners", ()))}
        return cls(seq, state["status"], dict(state.get("heroes", runners)))

    def take(self, event):
        self.seq = event["seq"]
        for change in event["changes"]:
            match change["type"]:
                case "hero_moved":
                    self.pieces[change["hero"]] = change["to"]
                case "stepped":
                    self.pieces[change["seat"]] = change["to"]
                case "started":
                    self.status = "playing"
                case "ended":
                    self.status = change["status"]

    @property
    def is_over(self):
        return self.status not in ("countdown", "playing")


@dataclass
class Record:
    match_id: str
    seat: int
    acknowledged: set = field(default_factory=set)  # command ids
    refused: dict = field(default_factory=dict)  # command id, to code
    resent: int = 0
    events: list = field(default_factory=list)  # (seq, frame), as received
    gaps: list = field(default_factory=list)  # each seq that came before its predecessor
    boards: list = field(default_factory=list)  # as each connection left it
