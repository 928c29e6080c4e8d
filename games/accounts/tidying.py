"""Housekeeping for accounts. It is safe to repeat, and on every worker."""

from datetime import timedelta
from typing import Final

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.accounts import idempotency, limits, notices, storage
from games.models import Login, Match, Player, Seat
from games.models.batching import in_short_batches

GUESTS_AT_ONCE: Final = 1000
SESSIONS_AT_ONCE: Final = 2000


def delete_stale_rows() -> None:
    storage.forget_old()
    limits.forget_old_counts()
    notices.forget_old()
    idempotency.forget_old()
    lapsed = timezone.now() - settings.AXES_COOLOFF_TIME  # axes would wait for the next login
    AccessAttempt.objects.filter(attempt_time__lt=lapsed).delete()
    held = Session.objects.filter(pk=OuterRef("pk"), expire_date__gt=timezone.now())
    Login.objects.filter(~Exists(held)).delete()


def delete_idle_guests(among: QuerySet[Player]) -> None:
    """With their sessions, and the matches in which nobody else has a seat."""
    has_result = Exists(Seat.objects.filter(player=OuterRef("pk"), ended_at__isnull=False))
    has_nothing = ~has_result & _away_for(settings.KEEP_GUESTS_WITH_NO_RESULT_DAYS)
    idle = among.filter(_away_for(settings.KEEP_GUESTS_DAYS) | has_nothing, is_guest=True)
    chosen = list(idle.values_list("pk", flat=True)[:GUESTS_AT_ONCE])
    theirs = Seat.objects.filter(player__in=chosen).order_by().values_list("match", flat=True)
    for batch in in_short_batches(list(theirs.distinct())):
        with transaction.atomic():  # idleness is asked again: a guest may just have come back
            sitting = Seat.objects.filter(match__in=batch).exclude(player=None)
            leaving = idle.filter(pk__in=sitting.values("player"))
            kept = set(sitting.exclude(player__in=leaving).values_list("match", flat=True))
            Match.objects.filter(pk__in=set(batch) - kept).only("pk").delete()
    for players in in_short_batches(chosen):
        with transaction.atomic():
            idle.filter(pk__in=players).delete()
    _delete_orphaned_sessions()


def _away_for(days: int) -> Q:
    """A guest's `last_login` moves with their visits: see `games.accounts.sessions`."""
    since = timezone.now() - timedelta(days=days)
    played = Seat.objects.filter(player=OuterRef("pk"), match__created_at__gt=since)
    return Q(~Exists(played), ~Q(last_login__gt=since), date_joined__lt=since)


def _delete_orphaned_sessions() -> None:
    """A session does not show whose it is until it is decoded, so each call reads only some."""
    start, ordered = get_random_string(4).lower(), Session.objects.order_by("pk")
    sessions = list(ordered.filter(pk__gte=start)[:SESSIONS_AT_ONCE])
    sessions += ordered.filter(pk__lt=start)[: SESSIONS_AT_ONCE - len(sessions)]
    owners = {
        each.pk: int(who) for each in sessions if (who := each.get_decoded().get(SESSION_KEY))
    }
    alive = set(Player.objects.filter(pk__in=owners.values()).values_list("pk", flat=True))
    for keys in in_short_batches([key for key, owner in owners.items() if owner not in alive]):
        Session.objects.filter(pk__in=keys).delete()
