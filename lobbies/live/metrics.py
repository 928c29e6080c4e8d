"""What the site measures of itself, for Prometheus."""

from typing import Final

from prometheus_client import Counter, Gauge, Histogram

_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

SOCKETS: Final = Gauge("mazesite_sockets", "Open sockets.", multiprocess_mode="livesum")
MATCHES: Final = Gauge(
    "mazesite_matches", "Matches with a socket, once for each worker.", multiprocess_mode="livesum"
)
MOVES: Final = Counter("mazesite_moves", "Events stored: moves, signals and timed changes.")
CONFLICTS: Final = Counter("mazesite_conflicts", "Events that lost their place to another writer.")
MOVE_SECONDS: Final = Histogram(
    "mazesite_move_seconds", "From reading a command to answering it.", buckets=_SECONDS
)
LOOP_LAG_SECONDS: Final = Histogram(
    "mazesite_loop_lag_seconds", "How late the event loop wakes from a sleep.", buckets=_SECONDS
)
