"""An event while it is being decided."""

from dataclasses import dataclass, field

from games.rules.commands import Act
from games.rules.engine import Event
from games.rules.magic_maze.changes import Change
from games.rules.magic_maze.state import State, apply_change


@dataclass(slots=True)
class Draft:
    """Collects an action's changes. Each rule sees the state that the rules before it left."""

    state: State
    seat: int
    act: Act
    now: int
    changes: list[Change] = field(default_factory=list)
    used_time_square: bool = False  # true with no clock too, where no change would show it

    def add(self, change: Change) -> None:
        self.changes.append(change)
        self.state = apply_change(self.state, change, self.now)

    def finish(self) -> Event[Change]:
        kind = "explored" if self.act.action == "explore" else "moved"
        return Event(kind, self.now, self.seat, tuple(self.changes))
