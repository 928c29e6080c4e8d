"""A party's results as a spreadsheet."""

import csv
import io

from django.utils.translation import gettext as _

from games.accounts.exports import inert
from lobbies.models import Party
from lobbies.parties import standings


def as_csv(party: Party) -> bytes:
    """A row for each person. Excel needs the byte order mark to take it for UTF-8."""
    results = [
        each for each in standings.of_all_rounds(party) if each.is_over and not each.is_practice
    ]
    header = [_("Rank"), _("Name"), _("Points")]
    for number in range(1, len(results) + 1):
        columns = (_("table"), _("place"), _("result"), _("time in ms"), _("points"))
        header += [_("Round %(number)d %(what)s") % {"number": number, "what": c} for c in columns]
    rows_of = [{person: row for row in each.rows for person in row.people} for each in results]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    for total in standings.overall(results):
        for person, name in total.people.items():
            cells = [cell for rows in rows_of for cell in _cells(rows.get(person))]
            writer.writerow([total.rank, inert(name), total.points, *cells])
    return text.getvalue().encode("utf-8-sig")


def _cells(row: standings.RoundRow | None) -> list[object]:
    if row is None:
        return [None] * 5
    return [
        row.table,
        row.rank,
        "assisted" if row.progress.is_assisted else row.progress.status.value,
        row.progress.time_ms,
        row.points,
    ]
