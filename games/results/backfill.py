"""Works out, from the stored results, what releases before 0.3.0 did not keep.

That is the daily figures, the list of public results, the months' and past weeks' boards, and
the boards of programs. It is no migration, since it needs the rules of today's boards.
"""

from datetime import UTC
from itertools import groupby, islice
from typing import Any, Final

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.matches.endings import lock
from games.models import CountedPlayer, DayTotals, Match, ProgramWin, Seat, SiteTotals
from games.models.match import Unranked
from games.models.progress import Progress
from games.results import days, programs, standings
from games.results.boards import RESULT_COLUMNS

BATCH: Final = 500
DECIDE_LISTING: Final = ("game", "is_public", "is_fresh", "layout", "tile_set")


def after_migrating(verbosity: int = 1, **_signal: Any) -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes("games")):
        return  # the tables are not today's
    with transaction.atomic():
        lock()
        if SiteTotals.objects.exists() and not DayTotals.objects.exists():
            backfill(Progress(verbosity))


def backfill(progress: Progress) -> None:
    # What is yet to be announced will be entered then.
    counted = Seat.objects.filter(ended_at__isnull=False, match__unannounced=None).order_by()
    _list_public_results(progress)
    _count_days(counted, progress)
    _note_program_wins(counted)
    _fill_boards(counted.exclude(entrant=""), "Filling the leaderboards", progress)
    barred = ProgramWin.objects.filter(player__is_active=False).values("entrant")
    _fill_boards(ProgramWin.objects.exclude(entrant__in=barred), "Ranking programs", progress)


def _list_public_results(progress: Progress) -> None:
    counts = Exists(Seat.objects.filter(match=OuterRef("pk"), ended_at__isnull=False))
    matches = Match.objects.filter(counts).only(*DECIDE_LISTING).iterator()
    matches = progress.through("Finding public results", matches, Match.objects.count())
    listed = [match.pk for match in matches if match.may_be_listed]
    for start in range(0, len(listed), BATCH):
        progress.at("Listing them", start, len(listed))
        Match.objects.filter(pk__in=listed[start : start + BATCH]).update(is_listed=True)


def _count_days(counted: QuerySet[Seat], progress: Progress) -> None:
    dated = counted.annotate(day=TruncDate("ended_at", tzinfo=UTC))
    recent = dated.filter(day__gte=timezone.now().date() - days.REMEMBER_PLAYERS)
    figures = {"matches": Count("pk", filter=Q(index=0)), "players": Count("player", distinct=True)}
    for by in progress.through("Counting the days", (["day", "game"], ["day"]), 2):
        DayTotals.objects.bulk_create(
            DayTotals(**row) for row in dated.values(*by).annotate(**figures)
        )
        people = recent.exclude(player=None).values(*by, "player_id").distinct()
        CountedPlayer.objects.bulk_create(CountedPlayer(**row) for row in people)


def _note_program_wins(counted: QuerySet[Seat]) -> None:
    by_token = counted.filter(by_token=True, status="won", unranked=Unranked.TOKEN)
    matches = Match.objects.filter(pk__in=by_token.values("match")).defer("setup")
    detailed = matches.prefetch_related("seats", "layout", "tile_set").iterator(BATCH)
    wins = (win for each in detailed for win in programs.wins_in(each, list(each.seats.all())))
    while batch := list(islice(wins, BATCH)):
        ProgramWin.objects.bulk_create(batch)


def _fill_boards(wins: QuerySet[Any], job: str, progress: Progress) -> None:
    """A team's win has a row for each member, and must be entered once."""
    results = wins.order_by("entrant").values_list("entrant", *RESULT_COLUMNS).distinct()
    rows = progress.through(job, results.iterator(), results.count())
    bests = (
        (entrant, standings.bests_of(row[1:] for row in own))
        for entrant, own in groupby(rows, key=lambda row: row[0])
    )
    while batch := dict(islice(bests, BATCH)):
        standings.fill_in(batch)
