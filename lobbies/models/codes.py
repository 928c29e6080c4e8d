"""Lobby codes, made to be read aloud and typed."""

import re
import secrets
import unicodedata
from typing import Final

ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L
LENGTH: Final = 6
LONGEST_LINK: Final = 500


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """A code in any case, width or digits, with spaces or dashes, or a whole pasted link."""
    plain = unicodedata.normalize("NFKC", typed[:LONGEST_LINK])
    plain = "".join(str(unicodedata.decimal(char, char)) for char in plain)
    text = re.split("/lobbies/|/parties/", plain)[-1].upper()
    # A chat app may take the rest of the sentence for a part of the link.
    if whole := re.match(rf"[A-Z0-9]{{{LENGTH}}}(?![A-Z0-9])", text):
        return whole[0]
    return re.sub("[^A-Z0-9]", "", text)
