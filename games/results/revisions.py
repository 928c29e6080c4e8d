"""Judges finished matches again: after a void, a sign-up, a login, a ban or a deletion."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any, Final

from django.db import transaction
from django.db.models import Q

from games import kinds
from games.matches.endings import Subscriber, lock
from games.models import CacheVersion, Match, Player, Record, Seat
from games.models.match import Unranked
from games.results import cache, records, standings, totals
from games.results.verdicts import judge_and_save, ranked_result

# Called with each match that was judged again, as those of `games.matches.endings` are.
subscribers: Final[list[Subscriber]] = []


def void(match: Match, reason: str) -> None:
    """Takes a match off the leaderboards and records. It stays in histories, with the reason."""
    _set_void(match, is_void=True, reason=reason[:200])


def restore(match: Match) -> None:
    _set_void(match, is_void=False, reason="")


@transaction.atomic
def _set_void(match: Match, *, is_void: bool, reason: str) -> None:
    lock()
    match.is_void, match.void_reason = is_void, reason
    match.save(update_fields=["is_void", "void_reason"])
    _judge_again([match.pk])
    for player_id in match.seats.exclude(player=None).values_list("player", flat=True):
        totals.recount(player_id, match.game)


@transaction.atomic
def rank_wins_as_guest(player: Player) -> None:
    """Call it once the sign-up is committed, or the locks could cross."""
    lock()
    _judge_again(player.seats.filter(unranked=Unranked.GUEST).values("match"))


@transaction.atomic
def merge_results(guest: Player, account: Player) -> None:
    """Gives a guest's seats to an account, also in running matches, and ranks what it can.

    Where both sat in one match, the account keeps its own seat and the guest the other. Safe to
    repeat. Call it while holding no lock on either player, or the locks could cross.
    """
    lock()
    moving = guest.seats.exclude(match__in=account.seats.values("match"))
    found = list(moving.values_list("match", "match__game", "match__day"))
    moving.update(player=account)
    wins = account.seats.filter(match__in=[match_id for match_id, *_rest in found], status="won")
    changed = list(wins.values_list("match", flat=True))
    for game, day in {(game, day) for _id, game, day in found if day}:
        attempts = Match.objects.filter(seats__player=account, game=game, day=day)
        later = list(attempts.order_by("created_at").values_list("pk", flat=True))[1:]
        Match.objects.filter(pk__in=later).update(is_practice=True)
        changed += later
    _judge_again(changed)
    for player in (guest, account):
        for game in {game for _id, game, *_rest in found}:
            totals.recount(player.pk, game)
        cache.change(cache.player_scope(player.pk))


def follow_ban(
    instance: Player, created: bool, update_fields: Collection[str] | None, **_signal: Any
) -> None:
    """Runs after any player is saved. It waits for the commit, or the locks could cross."""
    if not created and (update_fields is None or "is_active" in update_fields):
        transaction.on_commit(partial(rank_by_ban, instance.pk))


def rank_by_ban(player_id: int) -> None:
    """Takes a banned player's wins off the boards, or puts them back once the ban is over."""
    wins = Seat.objects.filter(player=player_id, score__isnull=False)
    marked, active = Q(unranked=Unranked.BANNED), Q(player__is_active=True)
    outdated = wins.filter((marked & active) | (~marked & ~active))
    if outdated.exists():
        with transaction.atomic():
            lock()
            _judge_again(outdated.values("match"))


def withdraw_player(instance: Player, **_signal: Any) -> None:
    """Runs before any player is deleted. Their rows go, or pass to the rest of their team."""
    lock()
    CacheVersion.objects.filter(scope=cache.player_scope(instance.pk)).delete()
    cache.change(cache.EVERYTHING)
    if instance.is_guest:
        return
    ranked = instance.seats.exclude(entrant="").order_by()
    entered = set(ranked.values_list("game", "entrant"))
    team_games = kinds.those(lambda kind: kind.verdict.is_shared)
    shared = list(ranked.filter(game__in=team_games).values_list("match", flat=True))
    held = set(Record.objects.filter(match__in=ranked.values("match")).values_list("match"))
    instance.seats.update(player=None, board="", score=None, entrant="")
    _judge_again(shared)
    for game, entrant in entered:
        standings.rebuild(game, entrant)
    for (match_id,) in held:
        if not Seat.objects.filter(match=match_id).exclude(entrant="").exists():
            records.withdraw(match_id)


def _judge_again(match_ids: Iterable[Any]) -> None:
    # One that is yet to be announced gets its first verdict then, and must not be entered twice.
    announced = Match.objects.finished().filter(pk__in=match_ids, unannounced=None)
    entrants, gained, lost = set(), [], []
    for match in announced.defer("setup").with_seats():
        seats = list(match.seats.all())
        before = ranked_result(seats)
        judge_and_save(match, seats)
        after = ranked_result(seats)
        entrants |= {(match.game, ranked[0]) for ranked in (before, after) if ranked}
        if after:
            gained.append(after[1])
        elif before:
            lost.append(match.pk)
        if before:
            cache.change(cache.game_scope(match.game))
        for subscriber in subscribers:
            subscriber(match, seats)
    for game, entrant in entrants:
        standings.rebuild(game, entrant)
    for match_id in lost:
        records.withdraw(match_id)
    records.add(gained)
