"""The runs that moderators check: held ones, reported ones and new records."""

from datetime import timedelta
from typing import Final

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.accounts import notices
from games.models import Player, Record, Report, Review, Seat
from games.models.match import Unranked
from games.results import revisions

RECORD_IS_NEW_FOR: Final = timedelta(days=30)
ACCEPTED: Final = gettext_noop("A moderator has checked your fast run, and it counts. Well done!")


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(status=Report.Status.OPEN, reason=Report.Reason.CHEATING)


def waiting() -> QuerySet[Seat]:
    """Held runs first, since their players wait, then reported ones; the oldest of each first.

    Nothing is stored for this list, so a void or a deletion takes a run off it.
    """
    about_it = open_reports().filter(match=OuterRef("match"), accused=OuterRef("player"))
    new_records = Record.objects.filter(at__gt=timezone.now() - RECORD_IS_NEW_FOR)
    team_mate = Seat.objects.filter(match=OuterRef("match"), index__lt=OuterRef("index"))
    seats = Seat.objects.order_by()
    causes = [
        seats.filter(unranked=Unranked.HELD),
        seats.filter(Exists(about_it), match__in=open_reports().values("match")),
        seats.filter(match__in=new_records.values("match"), review=None)
        .exclude(entrant="")
        .exclude(Exists(team_mate.exclude(entrant=""))),
        seats.filter(pk__in=Review.objects.filter(is_accepted=False).values("seat")),
    ]
    first, *others = (cause.values("pk") for cause in causes)
    return (
        seats.filter(pk__in=first.union(*others), match__is_void=False)
        .filter(ended_at__isnull=False, player__isnull=False)
        .annotate(
            is_held=Q(unranked=Unranked.HELD),
            is_reported=Exists(about_it),
            is_record=Exists(Record.objects.filter(match=OuterRef("match"))) & ~Q(entrant=""),
        )
        .order_by("-is_held", "-is_reported", "ended_at", "pk")
    )


def accept(seat: Seat) -> None:
    """A held run is ranked as of when it was played."""
    Review.objects.update_or_create(seat=seat, defaults={"is_accepted": True})
    revisions.rank_held(Seat.objects.filter(pk=seat.pk))
    if seat.player and seat.unranked == Unranked.HELD:
        notices.tell(seat.player, ACCEPTED, seat.match.get_absolute_url())


def trust(player: Player) -> None:
    """Accepts all of their runs that wait for being fast. No more of theirs are held."""
    Player.objects.filter(pk=player.pk).update(is_trusted=True)
    Review.objects.filter(seat__player=player).update(is_accepted=True)
    held = player.seats.filter(unranked=Unranked.HELD)
    if latest := held.order_by("ended_at").last():
        accepted = [Review(seat=seat, is_accepted=True) for seat in held]
        Review.objects.bulk_create(accepted, ignore_conflicts=True)
        revisions.rank_held(held)
        notices.tell(player, ACCEPTED, latest.match.get_absolute_url())
