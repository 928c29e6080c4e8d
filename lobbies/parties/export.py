"""A party's results as a spreadsheet."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.models.match import STATUS_CHOICES
from lobbies.models import Party
from lobbies.parties import standings


def as_table(party: Party) -> Iterator[Sequence[object]]:
    """A header, and a row for each person."""
    table = standings.Standings(party)
    results, members = list(table.scored_rounds()), party.members.in_bulk()
    has_aliases = any(member.alias for member in members.values())
    header = [_("Rank"), _("Name"), _("Points")]
    for number in range(1, len(results) + 1):
        columns = (_("table"), _("place"), _("result"), _("time in ms"), _("points"))
        header += [_("Round %(number)d %(what)s") % {"number": number, "what": c} for c in columns]
    if has_aliases:  # last, so that no other column moves
        header.append(_("Made-up name"))
    rows_of = [{person: row for row in each.rows for person in row.people} for each in results]
    yield header
    for total in table.overall():
        for person in total.people:
            cells = [cell for rows in rows_of for cell in _cells(rows.get(person))]
            alias = [members[person].alias] if has_aliases else []
            yield [total.rank, members[person].name, total.points, *cells, *alias]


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
