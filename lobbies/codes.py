"""Lobby codes, made to be read aloud and typed."""

import secrets
import unicodedata
from typing import Final

ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L
LENGTH: Final = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """A code in any case or width, with any spaces or dashes, or a whole pasted invite link."""
    text = unicodedata.normalize("NFKC", typed)
    if "/lobbies/" in text:
        text = text.split("/lobbies/")[-1].split("/")[0].split("?")[0]
    return "".join(char for char in text.upper() if char.isalnum())
