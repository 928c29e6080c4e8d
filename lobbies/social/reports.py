"""Reporting somebody from a match, with its chat."""

from typing import Final

from django.db import transaction
from django.db.models import Q, QuerySet

from games.accounts import limits
from games.models import Match, Player
from games.models.report import Report, ReportedLine
from lobbies.models import ChatLine, LobbyMatch, topics

LINES_ATTACHED: Final = 500


def people_at(match: Match, viewer: Player) -> list[Player]:
    """The others who played in a match, or wrote where the viewer could read it."""
    seated = match.seats.values("player")
    wrote = _chat(match, viewer).values("author")
    ids = {row["player"] for row in seated} | {row["author"] for row in wrote}
    people = Player.objects.filter(pk__in=ids - {viewer.pk, None})
    return sorted(people, key=lambda person: person.name.casefold())


def _chat(match: Match, viewer: Player) -> QuerySet[ChatLine]:
    where = Q(topic=topics.match(match.id))
    played_in = LobbyMatch.objects.filter(match=match, match__seats__player=viewer).first()
    if played_in:
        where |= Q(topic=topics.lobby(played_in.lobby_id))
    return ChatLine.objects.filter(where)


@transaction.atomic
def report(match: Match, reporter: Player, accused: Player, reason: str, note: str) -> Report:
    """The same report again adds its note to the first one's, and leaves a verdict standing."""
    made, is_new = Report.objects.select_for_update().get_or_create(
        reporter=reporter, accused=accused, match=match, reason=reason
    )
    if not is_new and note in made.note:
        return made
    limits.spend("reports", reporter.pk)
    made.note = f"{made.note}\n\n{note}".strip()
    made.save(update_fields=["note"])
    attached = set(made.lines.values_list("author", "written_at"))
    ReportedLine.objects.bulk_create(
        ReportedLine(
            report=made, author_id=line.author_id, text=line.text, written_at=line.written_at
        )
        for line in _chat(match, reporter).order_by("-pk")[:LINES_ATTACHED]
        if (line.author_id, line.written_at) not in attached
    )
    return made
