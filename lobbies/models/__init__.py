from lobbies.models.chat import MAX_CHAT_LENGTH, ChatLine, Mute
from lobbies.models.closure import Closure
from lobbies.models.lobby import (
    STANDARD_CLOCK_S,
    Departure,
    Lobby,
    LobbyQuerySet,
    LobbySeat,
    Round,
)
from lobbies.models.party import Party
from lobbies.models.presence import Presence, PresenceQuerySet, SocketCount, Worker
from lobbies.models.queue import QueuePlace, QuickMatch

__all__ = [
    "MAX_CHAT_LENGTH",
    "STANDARD_CLOCK_S",
    "ChatLine",
    "Closure",
    "Departure",
    "Lobby",
    "LobbyQuerySet",
    "LobbySeat",
    "Mute",
    "Party",
    "Presence",
    "PresenceQuerySet",
    "QueuePlace",
    "QuickMatch",
    "Round",
    "SocketCount",
    "Worker",
]
