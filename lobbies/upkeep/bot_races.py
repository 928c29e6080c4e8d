"""Bots move only in an open room, so this keeps it open once the people have finished and gone.

Their places and ratings would otherwise wait for the race's clock.
"""

import asyncio
from typing import Final

from games import kinds
from games.matches import log
from games.models import Match
from lobbies.live import presence
from lobbies.live.database_threads import background_db
from lobbies.live.rooms import rooms
from lobbies.live.tasks import spawn
from lobbies.models import topics

LOOK_EVERY_S: Final = 2


async def keep_running() -> None:
    for match in await background_db.run(_left_to_bots):
        spawn(_keep_open(match))


def _left_to_bots() -> list[Match]:
    races = Match.objects.running().filter(game__in=kinds.where(lambda k: k.verdict.has_places))
    ids = set(races.filter(seats__is_bot=True).values_list("pk", flat=True))
    present = presence.present([topics.match(each) for each in ids])
    empty = races.filter(pk__in=[each for each in ids if not present[topics.match(each)]])
    return [match for match in empty.with_seats() if _have_people_finished(match)]


def _have_people_finished(match: Match) -> bool:
    state = log.load(match).state
    seats = match.engine.outcome(state).seats
    return all(seats[each].status.is_over for each in state.people)


async def _keep_open(match: Match) -> None:
    room = await rooms.enter(match)
    try:
        await asyncio.sleep(2 * LOOK_EVERY_S)  # past the next look
    finally:
        rooms.exit(room)
