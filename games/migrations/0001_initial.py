import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.accounts.names
import games.models.match
import games.models.player


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="AccessChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player_id", models.BigIntegerField()),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Band",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "period",
                        "board",
                        "floor",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("period", models.CharField(max_length=16)),
                ("board", models.CharField(max_length=80)),
                ("floor", models.BigIntegerField()),
                ("size", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="DailyMaze",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("setup", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="LayoutVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="version")),
                ("content", models.TextField()),
                ("built_in", models.BooleanField(default=False)),
                ("published_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField()),
                ("until", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={
                            "unique": "That name, or one that looks like it, is taken."
                        },
                        max_length=40,
                        unique=True,
                        validators=[games.accounts.names.validate_name],
                        verbose_name="name",
                    ),
                ),
                ("sound_key", models.TextField(editable=False, unique=True)),
                ("sight_key", models.TextField(editable=False, unique=True)),
                ("is_guest", models.BooleanField(default=False, verbose_name="guest")),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
            },
            managers=[
                ("objects", games.models.player.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=60, verbose_name="label")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("hint", models.CharField(max_length=6)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[
                            ("maze", "Maze"),
                            ("daily", "Daily maze"),
                            ("race", "Maze race"),
                            ("classic", "Classic"),
                            ("mall", "Mall"),
                            ("tabletop", "Tabletop"),
                            ("tutorial", "Tutorial"),
                        ],
                        max_length=10,
                        verbose_name="game",
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(null=True, verbose_name="level")),
                ("par", models.PositiveSmallIntegerField(null=True, verbose_name="par")),
                ("setup", models.TextField()),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                (
                    "bot_pace",
                    models.CharField(
                        choices=[("relaxed", "Relaxed"), ("normal", "Normal"), ("fast", "Fast")],
                        default="normal",
                        max_length=10,
                    ),
                ),
                ("is_public", models.BooleanField(default=False)),
                ("custom_clock", models.BooleanField(default=False)),
                ("with_bots", models.BooleanField(default=False)),
                ("day", models.DateField(null=True)),
                ("is_practice", models.BooleanField(default=False)),
                ("is_void", models.BooleanField(default=False, verbose_name="void")),
                (
                    "void_reason",
                    models.CharField(blank=True, max_length=200, verbose_name="reason"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("goal", "goal"),
                            ("escaped", "escaped"),
                            ("out_of_steps", "out_of_steps"),
                            ("out_of_time", "out_of_time"),
                            ("dead_end", "dead_end"),
                            ("left", "left"),
                            ("deserted", "deserted"),
                        ],
                        max_length=16,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("starts_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("time_ms", models.BigIntegerField(null=True)),
                ("sweep_at", models.DateTimeField(null=True)),
                (
                    "layout",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.layoutversion",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="MatchEvent",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("body", models.TextField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MazeLayout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True, verbose_name="slug")),
                ("title", models.CharField(max_length=80, verbose_name="title")),
                ("draft", models.TextField(blank=True, editable=False)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "edited_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        editable=False,
                        verbose_name="last changed",
                    ),
                ),
                (
                    "current",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.layoutversion",
                    ),
                ),
                (
                    "edited_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["title"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="layoutversion",
            name="design",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="versions",
                to="games.mazelayout",
            ),
        ),
        migrations.CreateModel(
            name="PlayerTotals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[
                            ("maze", "Maze"),
                            ("daily", "Daily maze"),
                            ("race", "Maze race"),
                            ("classic", "Classic"),
                            ("mall", "Mall"),
                            ("tabletop", "Tabletop"),
                            ("tutorial", "Tutorial"),
                        ],
                        max_length=10,
                    ),
                ),
                ("played", models.PositiveBigIntegerField(default=0)),
                ("won", models.PositiveBigIntegerField(default=0)),
                ("abandoned", models.PositiveBigIntegerField(default=0)),
                ("steps", models.PositiveBigIntegerField(default=0)),
                ("time_ms", models.PositiveBigIntegerField(default=0)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("best_streak", models.PositiveIntegerField(default=0)),
                ("solved_day", models.DateField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlayTest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("matches", models.PositiveSmallIntegerField()),
                ("report", models.TextField(default='{"results":[]}')),
                ("ended", models.BooleanField(default=False)),
                (
                    "designer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=80)),
                ("score", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("is_bot", models.BooleanField(default=False)),
                ("by_token", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("time_ms", models.BigIntegerField(null=True)),
                ("steps", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "game",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("maze", "Maze"),
                            ("daily", "Daily maze"),
                            ("race", "Maze race"),
                            ("classic", "Classic"),
                            ("mall", "Mall"),
                            ("tabletop", "Tabletop"),
                            ("tutorial", "Tutorial"),
                        ],
                        max_length=10,
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(null=True)),
                ("par", models.PositiveSmallIntegerField(null=True)),
                ("with_bots", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "unranked",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("void", "An admin has voided this result."),
                            ("trial", "Tutorials and play-tests are not ranked."),
                            ("token", "It was played with an API token."),
                            ("custom_clock", "It was played with a custom clock."),
                            ("too_fast", "It was faster than 40 ms a step."),
                            (
                                "practice",
                                "Only a signed-up player's first attempt at a daily maze is ranked.",
                            ),
                            ("guest", "A guest's results are ranked once they sign up."),
                        ],
                        max_length=12,
                    ),
                ),
                ("board", models.CharField(blank=True, max_length=80)),
                ("score", models.BigIntegerField(null=True)),
                ("entrant", models.CharField(blank=True, max_length=160)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="SiteTotals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[
                            ("maze", "Maze"),
                            ("daily", "Daily maze"),
                            ("race", "Maze race"),
                            ("classic", "Classic"),
                            ("mall", "Mall"),
                            ("tabletop", "Tabletop"),
                            ("tutorial", "Tutorial"),
                        ],
                        max_length=10,
                    ),
                ),
                ("played", models.PositiveBigIntegerField(default=0)),
                ("won", models.PositiveBigIntegerField(default=0)),
                ("abandoned", models.PositiveBigIntegerField(default=0)),
                ("steps", models.PositiveBigIntegerField(default=0)),
                ("time_ms", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game",), name="site_totals_by_game")
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(max_length=16)),
                ("board", models.CharField(max_length=80)),
                ("entrant", models.CharField(max_length=160)),
                ("score", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TileSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True, verbose_name="slug")),
                ("title", models.CharField(max_length=80, verbose_name="title")),
                ("draft", models.TextField(blank=True, editable=False)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "edited_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        editable=False,
                        verbose_name="last changed",
                    ),
                ),
                (
                    "ruleset",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("mall", "Mall"),
                            ("tabletop", "Tabletop"),
                        ],
                        max_length=10,
                        verbose_name="ruleset",
                    ),
                ),
                (
                    "edited_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["title"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TileSetVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="version")),
                ("content", models.TextField()),
                ("built_in", models.BooleanField(default=False)),
                ("published_at", models.DateTimeField(auto_now_add=True)),
                (
                    "design",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="games.tileset",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="tileset",
            name="current",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.tilesetversion",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="tile_set",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.tilesetversion",
            ),
        ),
        migrations.AddConstraint(
            model_name="layoutversion",
            constraint=models.UniqueConstraint(
                models.F("design"), models.F("number"), name="one_layout_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="playertotals",
            constraint=models.UniqueConstraint(
                fields=("player", "game"), name="player_totals_by_game"
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(fields=("board", "match"), name="one_record_each"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("status", "playing")), fields=["player"], name="seats_in_play"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "ended_at"], name="history"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=[
                    "match",
                    "index",
                    "is_bot",
                    "player",
                    "place",
                    "time_ms",
                    "steps",
                    "par",
                    "level",
                ],
                name="lineups",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=[
                    "player",
                    "game",
                    "ended_at",
                    "id",
                    "status",
                    "time_ms",
                    "level",
                    "unranked",
                ],
                name="history_by_game",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("score__isnull", False)),
                fields=["player", "game", "board", "score", "entrant"],
                name="fair_wins",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("score__isnull", False)),
                fields=["player", "game", "score"],
                name="own_scores",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("score__isnull", False)),
                fields=["game", "score"],
                name="top_scores",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("match"), models.F("index"), name="one_player_a_seat"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["period", "board", "score", "at", "match"], name="ranking"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("entrant", "board", "period"), name="one_row_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="tilesetversion",
            constraint=models.UniqueConstraint(
                models.F("design"), models.F("number"), name="one_tile_set_version"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "playing")),
                fields=["sweep_at"],
                name="running_matches",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("is_public", True), ("status", "playing")),
                fields=["created_at"],
                name="matches_on_air",
            ),
        ),
    ]
