"""Moves each party out of the lobby that held its code, settings, people and matches."""

from typing import Any

from django.conf import settings
from django.core.management.color import no_style
from django.db import migrations

FROM_THE_LOBBY = (
    *("id", "code", "host_id", "game", "level", "tile_set_id", "layout_id", "clock_seconds"),
    *("bot_pace", "difficulty", "variations", "deal_id"),
)
FROM_THE_PARTY = (
    *("round", "is_locked", "has_chat", "generates_names", "is_arranged", "is_paused"),
    *("shows_podium", "shown_replay_id"),
)


def move_parties(apps: Any, schema_editor: Any) -> None:
    players, parties = apps.get_model(settings.AUTH_USER_MODEL), apps.get_model("lobbies.NewParty")
    for old in apps.get_model("lobbies.Party").objects.select_related("lobby"):
        lobby = old.lobby
        # The id stays, because the key of the host's remote is made from it.
        party = parties.objects.create(
            **{name: getattr(lobby, name) for name in FROM_THE_LOBBY},
            **{name: getattr(old, name) for name in FROM_THE_PARTY},
        )
        parties.objects.filter(pk=party.pk).update(changed_at=lobby.changed_at)
        party.barred.set(lobby.barred.all())
        for seat in lobby.seats.exclude(player=None):
            party.members.create(
                player_id=seat.player_id,
                name=seat.name,
                table=seat.table,
                is_program=seat.ready,
                joined_at=seat.taken_at,
            )
        for player in players.objects.filter(pk__in=list(old.former_names)):
            left = {"name": old.former_names[str(player.pk)], "left_at": lobby.changed_at}
            party.members.get_or_create(player=player, defaults=left)
        for each in lobby.rounds.all():
            party.tables.create(
                match_id=each.match_id,
                round=each.number,
                number=each.table,
                is_practice=each.is_practice,
                result=each.result,
            )
        lobby.delete()
    for sql in schema_editor.connection.ops.sequence_reset_sql(no_style(), [parties]):
        schema_editor.execute(sql)


class Migration(migrations.Migration):
    dependencies = [("lobbies", "0004_party_tables")]

    operations = [migrations.RunPython(move_parties)]
