"""Lets a room's bots act, once in each time slot."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import Error

from games.bots import team
from games.rules.engine import Status
from lobbies.live.room import Room
from lobbies.live.tasks import lower_thread_priority

logger = logging.getLogger(__name__)

_planner = ThreadPoolExecutor(1, "bots", lower_thread_priority)  # planning stays off the event loop


def needs_bots(room: Room) -> bool:
    state = room.fold.state
    return bool(state.bots or state.covered) and not state.status.is_over


async def drive(room: Room, pace: team.Pace, difficulty: team.Difficulty = "normal") -> None:
    """Runs while there are bots. Every worker does this, and the slot's id makes it one move."""
    fold, bots = room.fold, room.kind.bots
    while bots and needs_bots(room):
        length = bots.slots_ms[pace]
        slot = fold.now() // length + 1
        await asyncio.sleep((slot * length - fold.now() + 1) / 1000)
        command_id = f"bot-{slot}"
        if fold.state.status is not Status.PLAYING or room.has_bots_answered(command_id):
            continue
        now = max(slot * length, fold.state.now)
        commands = await asyncio.get_running_loop().run_in_executor(
            _planner, bots.choose, fold.state, tuple(fold.recent), now, pace, difficulty
        )
        try:
            await room.play_bots(command_id, commands)
        except Error as error:
            logger.warning("A bot's move in match %s was not stored: %s", fold.match_id, error)
