"""A party's results as a spreadsheet."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.models.match import STATUS_CHOICES
from lobbies.models import Party
from lobbies.parties import standings


def as_table(party: Party) -> Iterator[Sequence[object]]:
    """A header, and a row for each person."""
    results = [
        each for each in standings.of_all_rounds(party) if each.is_over and not each.is_practice
    ]
    header = [_("Rank"), _("Name"), _("Points")]
    for number in range(1, len(results) + 1):
        columns = (_("table"), _("place"), _("result"), _("time in ms"), _("points"))
        header += [_("Round %(number)d %(what)s") % {"number": number, "what": c} for c in columns]
    rows_of = [{person: row for row in each.rows for person in row.people} for each in results]
    yield header
    for total in standings.overall(results):
        for person, name in total.people.items():
            cells = [cell for rows in rows_of for cell in _cells(rows.get(person))]
            yield [total.rank, name, total.points, *cells]


def _cells(row: standings.RoundRow | None) -> list[object]:
    if row is None:
        return [None] * 5
    status = dict(STATUS_CHOICES)[row.progress.status]
    return [
        row.table,
        row.rank,
        _("Assisted") if row.progress.is_assisted else str(status),
        row.progress.time_ms,
        row.points,
    ]
