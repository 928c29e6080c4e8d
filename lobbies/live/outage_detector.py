"""For how long this process has been unable to store a move, and whose matches that has hit.

A database that is down, hung or full looks the same here, and so does a process that was frozen.
"""

from time import monotonic
from typing import Final

from games.matches.fold import Fold

PROBE_AFTER_S: Final = 1
STALLED_AFTER_S: Final = 3
INTERRUPTED_AFTER_S: Final = 5


class OutageDetector:
    def __init__(self) -> None:
        self.open_matches: set[Fold] = set()  # each room adds its own
        self._answered_at = monotonic()
        self._interrupted: set[str] = set()

    @property
    def silent_s(self) -> float:
        return monotonic() - self._answered_at

    def note_answer(self) -> None:
        self.interrupted()
        self._answered_at = monotonic()

    def interrupted(self) -> set[str]:
        """The matches whose interruption is yet to be stored."""
        if self.silent_s >= INTERRUPTED_AFTER_S:
            running = (fold for fold in self.open_matches if not fold.state.status.is_over)
            self._interrupted.update(fold.match_id for fold in running)
        return set(self._interrupted)

    def noted(self, match_ids: set[str]) -> None:
        self._interrupted -= match_ids
        self._answered_at = monotonic()


outage_detector = OutageDetector()
