from lobbies.models.chat import MAX_CHAT_LENGTH, ChatLine, Mute
from lobbies.models.lobby import (
    STANDARD_CLOCK_S,
    Departure,
    Lobby,
    LobbyQuerySet,
    LobbySeat,
    Round,
)
from lobbies.models.presence import Presence, PresenceQuerySet, SocketCount, Worker
from lobbies.models.queue import QueuePlace, QuickMatch

__all__ = [
    "MAX_CHAT_LENGTH",
    "STANDARD_CLOCK_S",
    "ChatLine",
    "Departure",
    "Lobby",
    "LobbyQuerySet",
    "LobbySeat",
    "Mute",
    "Presence",
    "PresenceQuerySet",
    "QueuePlace",
    "QuickMatch",
    "Round",
    "SocketCount",
    "Worker",
]
