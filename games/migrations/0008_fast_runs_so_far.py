"""Lists for the moderators the stored wins that took under 70 % of their effort.

Their verdicts stay. The rule is spelled out here, so that this migration never changes with it.
"""

import json
from collections.abc import Iterable
from typing import Any

from django.db import migrations
from django.db.models import F

FIRST_STEP_MS, STRAIGHT_MS, TURN_MS, SHARE = 450, 110, 190, 0.7


def effort_ms(setup: dict[str, Any], bodies: Iterable[str], seat: int) -> int:
    start = setup.get("mazes", [setup])[0]["start"]
    total, at, heading = 0, start, None
    for change in (change for body in bodies for change in json.loads(body)["changes"]):
        if change["type"] == "stepped" and change["seat"] == seat:
            way = (change["to"][0] - at[0], change["to"][1] - at[1])
            total += FIRST_STEP_MS if not heading else STRAIGHT_MS if way == heading else TURN_MS
            at, heading = change["to"], way
        elif change["type"] in ("maze_dealt", "sent_back"):
            start = change.get("start", start)
            at, heading = start, None
    return total


def list_fast_runs(apps: Any, _editor: Any) -> None:
    Seat, Review = apps.get_model("games", "Seat"), apps.get_model("games", "Review")
    # No run takes more effort than this, so few logs have to be read.
    most_ms = F("steps") * (TURN_MS + 20) + 5 * FIRST_STEP_MS
    wins = Seat.objects.filter(score__isnull=False, par__isnull=False, time_ms__lt=most_ms * SHARE)
    fast = []
    for seat in wins.select_related("match").iterator():
        bodies = list(seat.match.events.order_by("seq").values_list("body", flat=True))
        effort = effort_ms(json.loads(seat.match.setup), bodies, seat.index) if bodies else 0
        if seat.time_ms < SHARE * effort:
            fast.append(Review(seat_id=seat.pk))
    Review.objects.bulk_create(fast, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_fair_play")]

    operations = [migrations.RunPython(list_fast_runs, migrations.RunPython.noop)]
