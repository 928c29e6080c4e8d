"""Ranks what API tokens play, on boards of its own.

The seats stay unranked, so that no best, badge, record or rating comes of such a win.
"""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, Final

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from games.matches.endings import lock
from games.models import Match, Player, ProgramWin, Seat, Standing
from games.models.match import Unranked
from games.results import cache, standings
from games.results.boards import RESULT_COLUMNS, Result, entrant_of, narrowest_board, score_of
from games.results.entering import match_judged

PREFIX: Final = "p"  # of an entrant: an account's program has other rows than its owner


def wins_in(match: Match, seats: Sequence[Seat]) -> list[ProgramWin]:
    """Those that only the token, or a speed that is natural to a program, keeps unranked."""
    if match.unranked or match.custom_clock or match.is_practice or match.began_after_its_day:
        return []
    fair = (s for s in seats if s.is_win and s.unranked == Unranked.TOKEN and not s.fault)
    winners = {seat.player_id: seat for seat in fair if seat.by_token and seat.player_id}
    return [
        ProgramWin(
            player_id=player_id,
            match_id=match.id,
            game=match.game,
            entrant=PREFIX + entrant_of(winners),
            board=narrowest_board(match, len(seats))._replace(programs=1).key,
            score=score_of(match, seat.time_ms or 0),
            ended_at=seat.ended_at,
        )
        for player_id, seat in winners.items()
        if seat.ended_at
    ]


@receiver(match_judged)
def enter(match: Match, seats: Sequence[Seat], **_signal: Any) -> None:
    if not any(seat.by_token and seat.is_win for seat in seats):
        return
    wins, stored = wins_in(match, seats), ProgramWin.objects.filter(match=match)
    before = stored.values_list("entrant", flat=True).first()
    if before and not wins:
        stored.delete()
        _rebuild(match.game, before)
    elif wins and not before:
        win, *_others = ProgramWin.objects.bulk_create(wins)
        result = Result(win.score, win.ended_at, match.id, win.board)
        if _may_be_listed(win.entrant) and standings.add(win.entrant, result):
            cache.change(cache.game_scope(match.game))


def _accounts(entrant: str) -> list[int]:
    return [int(each) for each in entrant.removeprefix(PREFIX).split("+")]


def _may_be_listed(entrant: str) -> bool:
    return not Player.objects.filter(pk__in=_accounts(entrant), is_active=False).exists()


def _rebuild(game: str, entrant: str) -> None:
    wins = ProgramWin.objects.filter(player=_accounts(entrant)[0], game=game, entrant=entrant)
    results = wins.values_list(*RESULT_COLUMNS) if _may_be_listed(entrant) else ()
    standings.replace_all(game, entrant, standings.bests_of(results))
    cache.change(cache.game_scope(game))


def _entries(player_id: int) -> list[tuple[str, str]]:
    """The games and entrants that an account's programs have won as."""
    wins = ProgramWin.objects.filter(player=player_id)
    return list(wins.values_list("game", "entrant").distinct())


@receiver(post_save, sender=Player)
def follow_ban(
    instance: Player, created: bool, update_fields: Collection[str] | None, **_signal: Any
) -> None:
    """It waits for the commit, or the locks could cross."""
    if not created and (update_fields is None or "is_active" in update_fields):
        transaction.on_commit(partial(_list_by_ban, instance.pk))


def _list_by_ban(player_id: int) -> None:
    for game, entrant in _entries(player_id):
        with transaction.atomic():
            lock()
            rows = Standing.objects.filter(entrant=entrant, board__regex=f"^{game} ")
            if rows.exists() != _may_be_listed(entrant):
                _rebuild(game, entrant)


@receiver(pre_delete, sender=Player)
def withdraw(instance: Player, **_signal: Any) -> None:
    if not instance.is_guest:  # a guest has no token
        lock()
        for game, entrant in _entries(instance.pk):
            ProgramWin.objects.filter(player__in=_accounts(entrant), entrant=entrant).delete()
            _rebuild(game, entrant)
