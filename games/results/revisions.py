"""Judges finished matches again: after a void, review, sign-up, login, ban or deletion."""

import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from datetime import timedelta
from functools import partial
from typing import Any, Final

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from games import kinds
from games.matches.endings import lock
from games.models import AccessChange, CacheVersion, Match, Player, Rating, Record, Seat
from games.models.batching import in_short_batches
from games.models.match import Unranked
from games.results import cache, ratings, records, standings, totals
from games.results.boards import Result
from games.results.entering import match_judged
from games.results.verdicts import judge_and_save_all, ranked_result
from games.rules.engine import Status

UNBAN_PATIENCE_S: Final = 3  # a ban may end during anybody's login
_VACATED: Final = {"player": None, "board": "", "score": None}
_TO_BAR: Final = Q(player__is_active=False) & ~Q(unranked=Unranked.BANNED)
_TO_READMIT: Final = Q(player__is_active=True, unranked=Unranked.BANNED)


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


def rank_held(seats: QuerySet[Seat]) -> None:
    """For runs that a moderator has accepted, or whose player they have trusted."""
    held = seats.filter(unranked=Unranked.HELD).order_by("ended_at")
    for batch in in_short_batches(list(held.values_list("match", flat=True))):
        with transaction.atomic():
            lock()
            _judge_again(batch)
            for match in Match.objects.filter(pk__in=batch, is_rated=True).with_seats():
                ratings.rate_again(match)


def rank_wins_as_guest(player: Player, patience_s: float = math.inf) -> None:
    """Call it once the sign-up is committed, or the locks could cross. Safe to repeat.

    The best go first. What there is no time for is left to `rank_leftovers`.
    """
    _rank(player.seats.filter(score__isnull=False, unranked=Unranked.GUEST), patience_s)


def _rank(wins: QuerySet[Seat], patience_s: float) -> None:
    deadline = time.monotonic() + patience_s
    for batch in in_short_batches(list(wins.order_by("score").values_list("match", flat=True))):
        with transaction.atomic():
            lock()
            _judge_again(batch)
        if time.monotonic() >= deadline:
            return


def rank_leftovers() -> None:
    """Finishes what a recent sign-up, login or ban had no time for, or a crash cut off."""
    wins = Seat.objects.filter(player=OuterRef("pk"), score__isnull=False)
    recent = Player.objects.filter(
        is_guest=False, last_login__gt=timezone.now() - timedelta(days=1)
    )
    for player in recent.filter(Exists(wins.filter(unranked=Unranked.GUEST))):
        rank_wins_as_guest(player)
    changed = Player.objects.filter(pk__in=AccessChange.objects.values("player_id"))
    for player in changed.filter(Exists(wins.filter(_TO_BAR | _TO_READMIT))):
        rank_by_ban(player.pk)
    Rating.objects.filter(player__in=changed).relist()


def merge_results(guest: Player, account: Player, patience_s: float = math.inf) -> None:
    """Gives a guest's seats to an account, also in running matches, and ranks what it can.

    Where both sat in one match, the account keeps its own seat and the guest the other. Safe to
    repeat. Call it while holding no lock on either player, or the locks could cross.
    """
    for batch in in_short_batches(list(guest.seats.order_by("-pk").values_list("pk", flat=True))):
        _move_seats(batch, account)
    rank_wins_as_guest(account, patience_s)
    # The guest's totals go last, so that a merge that was cut off still knows its games.
    for game in list(guest.totals.values_list("game", flat=True)):
        for player in (account, guest):
            totals.recount_aside(player.pk, game)
    cache.change(cache.player_scope(guest.pk), cache.player_scope(account.pk))


@transaction.atomic
def _move_seats(seat_ids: Sequence[int], account: Player) -> None:
    lock()
    seats = Seat.objects.filter(pk__in=seat_ids)
    at_those = Seat.objects.filter(match__in=seats.values("match")).values_list("match", "player")
    moving = seats.exclude(match__in=[match for match, player in at_those if player == account.pk])
    second = _second_attempts(moving, account)
    # As practice, a team's finished daily would be lost to the others, so that seat stays behind.
    others = Seat.objects.filter(match__in=second).exclude(pk__in=seat_ids).exclude(player=None)
    shared = set(others.exclude(match__status=Status.PLAYING).values_list("match", flat=True))
    moving, practice = moving.exclude(match__in=shared), second - shared
    # A win that can never be ranked may still clear a level. The others are judged afterwards.
    changed = list(moving.filter(status=Status.WON, score=None).values_list("match", flat=True))
    moving.update(player=account)
    Match.objects.filter(pk__in=practice).update(is_practice=True)
    _judge_again([*changed, *practice])


def _second_attempts(seats: QuerySet[Seat], account: Player) -> set[str]:
    """The dailies among these for which the account has a ranked attempt of its own."""
    firsts = seats.filter(match__day__isnull=False, match__is_practice=False)
    own = Match.objects.filter(seats__player=account, is_practice=False)
    return {
        match
        for match, game, day in firsts.values_list("match", "match__game", "match__day")
        if own.filter(game=game, day=day).exists()
    }


@receiver(post_save, sender=Player)
def follow_ban(
    instance: Player, created: bool, update_fields: Collection[str] | None, **_signal: Any
) -> None:
    """Runs after any player is saved. It waits for the commit, or the locks could cross."""
    if not created and (update_fields is None or "is_active" in update_fields):
        transaction.on_commit(partial(rank_by_ban, instance.pk, UNBAN_PATIENCE_S))


def rank_by_ban(player_id: int, patience_s: float = math.inf) -> None:
    """Takes a banned player's wins off the boards, or puts them back once the ban is over.

    Only putting them back can run out of patience, and is then left to `rank_leftovers`.
    """
    wins = Seat.objects.filter(player=player_id, score__isnull=False)
    _withdraw_in_turns(wins.filter(_TO_BAR), unranked=Unranked.BANNED)
    if wins.filter(_TO_READMIT).exists():
        with transaction.atomic():  # a ban that ended half done has left wins with no standings
            lock()
            unbarred = wins.exclude(entrant="").order_by().values_list("game", "entrant")
            for game, entrant in unbarred.distinct():
                standings.rebuild(game, entrant)
        _rank(wins.filter(_TO_READMIT), patience_s)


def withdraw_results(player: Player) -> None:
    """Does in turns what deleting a player would do at once. Call it just before that."""
    _withdraw_in_turns(player.seats.exclude(ended_at=None), **_VACATED)


def _withdraw_in_turns(seats: QuerySet[Seat], **changes: Any) -> None:
    newest_first = seats.order_by("-ended_at").values_list("pk", flat=True)
    holds_record = Exists(Record.objects.filter(match=OuterRef("match")))
    # Given a batch of `seats` themselves, SQLite would walk the player's whole history each turn.
    still_due = Seat.objects.filter(Exists(seats.filter(pk=OuterRef("pk"))))
    # Records are slower, and go last and newest first, or each would pass to their next best.
    for part in (newest_first.filter(~holds_record), newest_first.filter(holds_record)):
        for batch in in_short_batches(list(part)):
            with transaction.atomic():
                lock()
                _withdraw(still_due.filter(pk__in=batch), **changes)
                cache.change(cache.EVERYTHING)


@receiver(pre_delete, sender=Player)
def withdraw_player(instance: Player, **_signal: Any) -> None:
    """Runs before any player is deleted. Their rows go, or pass to the rest of their team."""
    lock()
    CacheVersion.objects.filter(scope=cache.player_scope(instance.pk)).delete()
    cache.change(cache.EVERYTHING)
    if not instance.is_guest:
        _withdraw(instance.seats.all(), **_VACATED)


def _withdraw(seats: QuerySet[Seat], **changes: Any) -> None:
    """All standings that they have a part in go at once, since the rest of their seats follow."""
    ranked = seats.exclude(entrant="").order_by()
    entered = set(ranked.values_list("game", "entrant"))
    team_games = kinds.where(lambda kind: kind.verdict.is_shared)
    shared = list(ranked.filter(game__in=team_games).values_list("match", flat=True))
    held = set(Record.objects.filter(match__in=ranked.values("match")).values_list("match"))
    seats.update(entrant="", **changes)
    for game, entrant in entered:
        standings.replace_all(game, entrant, {})
    _judge_again(shared, gone=entered)
    for (match_id,) in held:
        if not Seat.objects.filter(match=match_id).exclude(entrant="").exists():
            records.withdraw(match_id)


def _judge_again(match_ids: Iterable[Any], gone: Set[tuple[str, str]] = frozenset()) -> None:
    """`gone` holds the games and entrants that are to have no standings any more."""
    # One that is yet to be announced gets its first verdict then, and must not be entered twice.
    announced = Match.objects.finished().filter(pk__in=match_ids, unannounced=None)
    matches = list(announced.defer("setup").with_seats().prefetch_related("layout", "tile_set"))
    earlier = [ranked_result(list(match.seats.all())) for match in matches]
    judge_and_save_all(matches)
    losers, lost, scopes = set(), [], set()
    gains: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for match, before in zip(matches, earlier, strict=True):
        seats = list(match.seats.all())
        after = ranked_result(seats)
        if after and after != before:
            gains[match.game, after[0]].append(after[1])
        if before and before != after:
            losers.add((match.game, before[0]))
        if before and not after:
            lost.append(match.pk)
        if before or after:
            scopes.add(cache.game_scope(match.game))
        scopes.update(cache.scopes_of_players(seats))
        ratings.revise(match)
        match_judged.send(Match, match=match, seats=seats)
    cache.change(*scopes)
    for game, entrant in losers - gone:
        standings.rebuild(game, entrant)
    for game, entrant in gains.keys() - losers:
        standings.add(entrant, *gains[game, entrant])
    for match_id in lost:
        records.withdraw(match_id)
    records.add(result for results in gains.values() for result in results)
