"""A place is where a socket can be. Its name keys presence, chat and the bus alike."""

from typing import Final

LOBBY_LIST: Final = "lobbies"
LOBBY_PREFIX: Final = "lobby."


def match(match_id: str) -> str:
    return f"match.{match_id}"


def lobby(lobby_id: int) -> str:
    return f"{LOBBY_PREFIX}{lobby_id}"
