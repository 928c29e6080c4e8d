"""How far this process has folded its long matches, so that the next look need not start over."""

from collections import OrderedDict
from threading import Lock
from typing import Any, Final, NamedTuple

from games.matches.fold import Entry, Fold

LONG_FROM_SEQ: Final = 200
MOST_KEPT: Final = 500


class Checkpoint(NamedTuple):
    state: Any
    recent: tuple[Entry[Any], ...]


_kept: OrderedDict[str, Checkpoint] = OrderedDict()
_lock = Lock()


def save(fold: Fold) -> None:
    if fold.seq >= LONG_FROM_SEQ:
        with _lock:
            _kept[fold.match_id] = Checkpoint(fold.state, tuple(fold.recent))
            _kept.move_to_end(fold.match_id)
            if len(_kept) > MOST_KEPT:
                _kept.popitem(last=False)


def find(match_id: str) -> Checkpoint | None:
    return _kept.get(match_id)
