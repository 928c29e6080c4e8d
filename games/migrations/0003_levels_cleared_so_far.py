from typing import Any

from django.db import migrations, models


def clear_levels(apps: Any, _editor: Any) -> None:
    cleared_level, seat = apps.get_model("games", "ClearedLevel"), apps.get_model("games", "Seat")
    wins = seat.objects.filter(game="tabletop", status="won", player__isnull=False, level__gt=0)
    wins = wins.exclude(unranked__in=["trial", "void"]).order_by()
    fastest = models.Min("time_ms", filter=models.Q(match__custom_clock=False))
    bests = wins.values("player_id", "level").annotate(best_ms=fastest)
    cleared_level.objects.bulk_create(
        [cleared_level(**best) for best in bests], batch_size=1000, ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_endings_campaign_and_cache")]

    operations = [migrations.RunPython(clear_levels, migrations.RunPython.noop)]
