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
    ranked, changed = verdicts.ranked_result(seats), cache.scopes_of_players(seats)
    # Most results beat no best of their own, and so no record. The boards then stay cached.
    if ranked and standings.add(*ranked):
        records.add([ranked[1]])
        changed.add(cache.game_scope(match.game))
    totals.add_match(match, seats)
    ratings.add_match(match, seats)
    cache.change(*changed)
    match_judged.send(Match, match=match, seats=seats)
