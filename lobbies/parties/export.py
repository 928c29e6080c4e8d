"""A season's results as a spreadsheet: its table, each of its rounds, and each of its days."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models.match import STATUS_CHOICES
from lobbies.models import Party
from lobbies.parties import standings


class Columns(NamedTuple):
    titles: list[str]
    cells: dict[int, list[object]]  # by member id

    def of(self, person: int) -> Sequence[object]:
        return self.cells.get(person) or [None] * len(self.titles)


def as_table(party: Party, season: int | None = None) -> Iterator[Sequence[object]]:
    """A header, and a row for each person."""
    table, members = standings.Standings(party, season), party.members.in_bulk()
    totals, groups = table.of_season(), list(_rounds(table))  # the first reads all rounds at once
    if len(table.days) > 1:
        groups += [_day(table, day) for day in table.days.values()]
    if any(member.alias for member in members.values()):  # last, so that no other column moves
        groups.append(Columns([_("Made-up name")], {pk: [m.alias] for pk, m in members.items()}))
    if programs := [pk for pk, member in members.items() if member.is_program]:
        groups.append(Columns([_("program")], {pk: [_("program")] for pk in programs}))
    yield [_("Rank"), _("Name"), _("Points"), *(title for each in groups for title in each.titles)]
    for total in totals:
        for person in total.people:
            cells = (cell for each in groups for cell in each.of(person))
            yield [total.rank, members[person].name, total.points, *cells]


def _rounds(table: standings.Standings) -> Iterator[Columns]:
    words = (_("table"), _("place"), _("result"), _("time in ms"), _("points"))
    title = _("Round %(number)d %(what)s")
    if len(table.days) > 1:
        title = _("Day %(day)d, round %(number)d %(what)s")
    for day in table.days.values():
        for number, result in enumerate(map(table.of_round, day.rounds), 1):
            yield Columns(
                [title % {"day": day.number, "number": number, "what": each} for each in words],
                {person: _cells(row) for row in result.rows for person in row.people},
            )


def _cells(row: standings.RoundRow) -> list[object]:
    status = dict(STATUS_CHOICES)[row.progress.status]
    return [
        row.table,
        row.rank,
        _("Assisted") if row.progress.is_assisted else str(status),
        row.progress.time_ms,
        row.points,
    ]


def _day(table: standings.Standings, day: standings.Day) -> Columns:
    title = _("Day %(day)d (%(date)s) %(what)s")
    values = {"day": day.number, "date": day.began_at.date().isoformat()}
    rows = table.overall(day.number)
    return Columns(
        [title % (values | {"what": each}) for each in (_("place"), _("points"))],
        {person: [row.rank, row.points] for row in rows for person in row.people},
    )
