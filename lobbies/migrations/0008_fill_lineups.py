from typing import Any

from django.db import migrations


def fill_lineups(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.order_by("index")
    for party in apps.get_model("lobbies", "Party").objects.all():
        member_of = dict(party.members.values_list("player", "pk"))
        for table in party.tables.all():
            players = seats.filter(match=table.match_id).values_list("player", flat=True)
            table.lineup = [member_of.get(player) for player in players]
            table.save(update_fields=["lineup"])


class Migration(migrations.Migration):
    dependencies = [("lobbies", "0007_hosts_can_undo")]

    operations = [migrations.RunPython(fill_lineups, migrations.RunPython.noop)]
