"""Enters a finished match in everything that follows from it."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import Signal, receiver

from games.matches.endings import match_ended
from games.models import Match, Seat
from games.results import cache, ratings, records, standings, totals, verdicts

# Sent with `match` and `seats` once they have their verdict, and again whenever that is revised.
match_judged = Signal()


@receiver(match_ended)
def enter(match: Match, seats: Sequence[Seat], **_signal: Any) -> None:
    verdicts.judge_and_save(match, seats)
    if ranked := verdicts.ranked_result(seats):
        entrant, result = ranked
        standings.add(entrant, result)
        records.add([result])
    totals.add_match(match, seats)
    ratings.add_match(match, seats)
    cache.change_for_match(match, seats)
    match_judged.send(Match, match=match, seats=seats)
