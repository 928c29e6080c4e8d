"""What falls due with no socket to set it off. Every worker runs it, so it is safe to repeat."""

from datetime import timedelta
from typing import Final

from django.utils import timezone

from games.accounts import moderation
from games.models import Match
from lobbies.live.desertion import end_if_deserted
from lobbies.lobby.absent_hosts import replace_absent_hosts
from lobbies.queue import idlers

BATCH: Final = 100
LOOK_AGAIN: Final = timedelta(seconds=60)


def sweep() -> None:
    now = timezone.now()
    for match in Match.objects.running().filter(sweep_at__lte=now)[:BATCH]:
        # Claiming it first keeps workers apart, and a match that fails from blocking the rest.
        claim = Match.objects.filter(pk=match.pk, sweep_at=match.sweep_at)
        if claim.update(sweep_at=now + LOOK_AGAIN):
            end_if_deserted(match, now)
    replace_absent_hosts(now)
    idlers.replace(now)
    moderation.lift_ended_bans()
