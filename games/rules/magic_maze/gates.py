"""When security gates open."""

from games.rules.magic_maze.board import Barrier
from games.rules.magic_maze.changes import BarrierLifted
from games.rules.magic_maze.state import State


def opens_at(state: State, gate: Barrier) -> int | None:
    """The time at which a gate opens, if it is one that waits for the clock."""
    if gate.opens is None or gate.opens.seconds is None:
        return None
    return state.starts_at + state.paused_ms + gate.opens.seconds * 1000


def shut_gates(state: State) -> list[Barrier]:
    return [gate for gate in state.board.gates if gate.id not in state.lifted]


def gates_to_lift(state: State, now: int) -> list[BarrierLifted]:
    return [BarrierLifted(gate.id) for gate in shut_gates(state) if _holds(state, gate, now)]


def _holds(state: State, gate: Barrier, now: int) -> bool:
    if (moment := opens_at(state, gate)) is not None:
        return now >= moment
    condition = gate.opens
    return condition is not None and (
        state.alarm if condition.alarm else condition.item in state.taken
    )
