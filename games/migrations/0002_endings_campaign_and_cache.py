import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.kinds


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CacheVersion",
            fields=[
                ("scope", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("token", models.CharField(max_length=16)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ClearedLevel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField()),
                ("best_ms", models.BigIntegerField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="UnannouncedEnding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("failed", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="lineups",
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="history_by_game",
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="own_scores",
        ),
        migrations.AlterField(
            model_name="match",
            name="game",
            field=models.CharField(choices=games.kinds.choices, max_length=10, verbose_name="game"),
        ),
        migrations.AlterField(
            model_name="playertotals",
            name="game",
            field=models.CharField(choices=games.kinds.choices, max_length=10),
        ),
        migrations.AlterField(
            model_name="seat",
            name="game",
            field=models.CharField(blank=True, choices=games.kinds.choices, max_length=10),
        ),
        migrations.AlterField(
            model_name="sitetotals",
            name="game",
            field=models.CharField(choices=games.kinds.choices, max_length=10),
        ),
        migrations.AddField(
            model_name="clearedlevel",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="cleared",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="unannouncedending",
            name="match",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="unannounced",
                to="games.match",
            ),
        ),
        migrations.AddConstraint(
            model_name="clearedlevel",
            constraint=models.UniqueConstraint(
                models.F("player"), models.F("level"), name="a_level_cleared_once"
            ),
        ),
    ]
