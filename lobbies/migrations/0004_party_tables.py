"""Gives parties database tables of their own, beside the old ones. The next two move in."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.kinds
import lobbies.models.codes


def _id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def _optional(to: str) -> "models.ForeignKey[None, None]":
    return models.ForeignKey(to, models.SET_NULL, null=True, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("lobbies", "0003_quick_play_and_parties")]

    operations = [
        migrations.CreateModel(
            name="NewParty",
            fields=[
                ("id", _id()),
                (
                    "code",
                    models.CharField(
                        default=lobbies.models.codes.new_code, max_length=6, unique=True
                    ),
                ),
                ("host", _optional(settings.AUTH_USER_MODEL)),
                (
                    "barred",
                    models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+"),
                ),
                ("changed_at", models.DateTimeField(auto_now=True, db_index=True)),
                (
                    "game",
                    models.CharField(
                        choices=games.kinds.lobby_choices, max_length=10, verbose_name="game"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(null=True, verbose_name="level")),
                ("tile_set", _optional("games.tileset")),
                ("layout", _optional("games.mazelayout")),
                (
                    "clock_seconds",
                    models.PositiveIntegerField(default=180, null=True, verbose_name="clock"),
                ),
                (
                    "bot_pace",
                    models.CharField(
                        choices=[("relaxed", "Relaxed"), ("normal", "Normal"), ("fast", "Fast")],
                        default="normal",
                        max_length=10,
                        verbose_name="bots",
                    ),
                ),
                (
                    "difficulty",
                    models.CharField(
                        choices=[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard")],
                        default="normal",
                        max_length=6,
                    ),
                ),
                ("variations", models.JSONField(blank=True, default=dict)),
                ("deal", _optional("games.match")),
                ("round", models.PositiveIntegerField(default=0)),
                ("is_locked", models.BooleanField(default=False)),
                ("has_chat", models.BooleanField(default=True)),
                ("generates_names", models.BooleanField(default=False)),
                ("is_arranged", models.BooleanField(default=False)),
                ("is_paused", models.BooleanField(default=False)),
                ("shows_podium", models.BooleanField(default=False)),
                ("shown_replay", _optional("games.match")),
            ],
            options={"verbose_name_plural": "parties"},
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", _id()),
                (
                    "party",
                    models.ForeignKey(
                        "lobbies.newparty", models.CASCADE, db_index=False, related_name="members"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+"),
                ),
                ("name", models.CharField(max_length=40)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("is_program", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
                "ordering": ["joined_at", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("party"), models.F("player"), name="a_member_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PartyTable",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        "games.match",
                        models.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                    ),
                ),
                (
                    "party",
                    models.ForeignKey("lobbies.newparty", models.CASCADE, related_name="tables"),
                ),
                ("round", models.PositiveIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("is_practice", models.BooleanField(default=False)),
                ("result", models.JSONField(null=True)),
            ],
            options={"default_permissions": (), "ordering": ["round", "number"]},
        ),
    ]
