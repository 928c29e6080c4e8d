from lobbies.models.chat import MAX_CHAT_LENGTH, ChatLine, Mute
from lobbies.models.closure import Closure
from lobbies.models.departure import Departure
from lobbies.models.gathering import STANDARD_CLOCK_S, Asker, Gathering
from lobbies.models.lobby import Lobby, LobbyMatch, LobbyQuerySet, LobbySeat
from lobbies.models.party import Member, Party, PartyTable
from lobbies.models.presence import Presence, SocketCount, Worker
from lobbies.models.queue import QueueTicket, QuickMatch

__all__ = [
    "MAX_CHAT_LENGTH",
    "STANDARD_CLOCK_S",
    "Asker",
    "ChatLine",
    "Closure",
    "Departure",
    "Gathering",
    "Lobby",
    "LobbyMatch",
    "LobbyQuerySet",
    "LobbySeat",
    "Member",
    "Mute",
    "Party",
    "PartyTable",
    "Presence",
    "QueueTicket",
    "QuickMatch",
    "SocketCount",
    "Worker",
]
