from typing import Any

from django.db import migrations, models


def list_ratings(apps: Any, _editor: Any) -> None:
    ratings = apps.get_model("games", "Rating").objects
    ratings.filter(races__gt=0, player__is_guest=False, player__is_active=True).update(
        is_listed=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_signing_in"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="rating",
            name="best_rated",
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="top_scores",
        ),
        migrations.AddField(
            model_name="rating",
            name="is_listed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["created_at", "game", "status", "is_void"], name="all_matches"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("is_listed", True)),
                fields=["is_provisional", "-mu", "player", "is_listed"],
                name="listed_ratings",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("entrant", ""), _negated=True),
                fields=["game", "score", "ended_at"],
                name="ranked_scores",
            ),
        ),
        migrations.RemoveIndex(model_name="match", name="running_matches"),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "playing")),
                fields=["sweep_at", "status"],
                name="running_matches",
            ),
        ),
        migrations.RunPython(list_ratings, migrations.RunPython.noop),
    ]
