"""For how long this process has been unable to store a move, and whose matches that has hit.

A database that is down, hung or full looks the same here, and so does a process that was frozen,
or a laptop that slept.
"""

from time import monotonic, time
from typing import Final

from games.matches.fold import Fold

PROBE_AFTER_S: Final = 1
STALLED_AFTER_S: Final = 3
INTERRUPTED_AFTER_S: Final = 5


def _clocks() -> tuple[float, float]:
    """The first stands still while the machine sleeps, and the second can be set back."""
    return monotonic(), time()


class OutageDetector:
    def __init__(self) -> None:
        self.open_matches: set[Fold] = set()  # each room adds its own
        self._answered_at = _clocks()
        self._interrupted: set[str] = set()

    @property
    def silent_s(self) -> float:
        return max(now - then for now, then in zip(_clocks(), self._answered_at, strict=True))

    def note_answer(self) -> None:
        self.interrupted()
        self._answered_at = _clocks()

    def interrupted(self) -> set[str]:
        """The matches whose interruption is yet to be stored."""
        if self.silent_s >= INTERRUPTED_AFTER_S:
            running = (fold for fold in self.open_matches if not fold.state.status.is_over)
            self._interrupted.update(fold.match_id for fold in running)
        return set(self._interrupted)

    def forget(self, fold: Fold) -> None:
        """Sockets drop as a laptop wakes, perhaps before anything else has noticed the gap."""
        self.interrupted()
        self.open_matches.discard(fold)

    def noted(self, match_ids: set[str]) -> None:
        self._interrupted -= match_ids
        self._answered_at = _clocks()


outage_detector = OutageDetector()
