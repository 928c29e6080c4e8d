"""A topic is what a socket is connected to. Its name keys presence, chat and the bus alike."""

from typing import Final

LOBBY_LIST: Final = "lobbies"
QUEUE: Final = "queue"
EVERYWHERE: Final = "everywhere"  # news for some players, wherever their sockets are
LOBBY_PREFIX: Final = "lobby."
MATCH_PREFIX: Final = "match."


def match(match_id: str) -> str:
    return f"{MATCH_PREFIX}{match_id}"


def screens(match_id: str) -> str:
    """What only the shared screens of a match are told."""
    return f"screens.{match_id}"


def lobby(lobby_id: int) -> str:
    return f"{LOBBY_PREFIX}{lobby_id}"


def party(party_id: int) -> str:
    return f"party.{party_id}"
