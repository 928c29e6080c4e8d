"""Player names: any script is welcome, but no two may look the same."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.accounts import rude_words
from games.bots.names import BOT_NAMES

MAX_NAME_LENGTH: Final = 40
# Normalising is slow, so no more of a text is ever looked at. No name comes near it.
LONGEST_READ: Final = 255
PUNCTUATION: Final = "_-.@+"
# Persian and several Indian scripts need these for correct spelling.
JOINERS: Final = "\u200c\u200d"
# Letters, marks and symbols by category, yet they show nothing.
BLANKS: Final = frozenset(
    "\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0\u180b\u180c\u180d\u180f"
    + "\u2800\u303f\ufffc\U00013441\U00013442\U00016fe4\U0001d159"
    + "".join(map(chr, (*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))))
)
# These could pass for the site, its staff or a stand-in. A short number after one changes nothing.
STAFF_WORDS: Final = ("admin", "administrator", "moderator", "mazesite")
RESERVED: Final = (
    *STAFF_WORDS,
    *("mod", "staff", "support", "system", "root", "bot", "anonymous", "you", "former player"),
)


def validate_name(name: str) -> None:
    if len(name) > LONGEST_READ:
        return  # the field's own check of the length refuses it
    allowed = all(
        unicodedata.category(char)[0] in "LMN" or char in PUNCTUATION + JOINERS for char in name
    )
    if not allowed or BLANKS.intersection(name):
        raise ValidationError(_("Use letters, digits and _ - . @ + only, with no spaces."))
    if not any(char.isalnum() for char in name):
        raise ValidationError(_("A name needs at least one letter or digit."))


def refuse_unfit(name: str) -> None:
    """For names that people choose. An operator may still call an account "admin"."""
    words = name.split()
    unnumbered = re.sub(r"\d{1,2}$", "", name)
    if (
        _is_among((*RESERVED, *(f"bot {each}" for each in BOT_NAMES)), name, unnumbered)
        or _is_among(STAFF_WORDS, *words)
        or _is_among(("bot",), *words[:1])
        or _is_among(("guest",), re.sub(r"\d{4,}$", "", name))
    ):
        raise ValidationError(_("That name is reserved. Choose another."), code="reserved")
    if rude_words.is_rude(name):
        raise ValidationError(_("Choose a friendlier name."), code="rude")


def _is_among(reserved: tuple[str, ...], *spellings: str) -> bool:
    bare = ["".join(words_of(spelling)) for spelling in spellings]
    words = [word.replace(" ", "") for word in reserved]
    return any(look_alike(a, b) or look_alike(a, b.upper()) for a in bare for b in words)


def look_alike(one: str, other: str) -> bool:
    return caseless_key(one) == caseless_key(other) or lookalike_key(one) == lookalike_key(other)


def words_of(name: str) -> list[str]:
    """The runs of letters and digits."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in _plain(name))
    return "".join(kept).split()


def bare_key(name: str) -> str:
    """As `caseless_key`, and equal too for names that differ by spaces and punctuation."""
    return caseless_key("".join(words_of(name)))


def caseless_key(name: str) -> str:
    """Equal for names that differ by case, and then by look-alike letters."""
    return _keys(name[:LONGEST_READ])[0]


def lookalike_key(name: str) -> str:
    """Equal for names that differ by look-alike capitals, such as "Ian" and "lan".

    One key for both would have to treat every i as an l, and refuse Ilsa because of Lisa.
    """
    return _keys(name[:LONGEST_READ])[1]


@lru_cache(maxsize=4096)
def _keys(name: str) -> tuple[str, str]:
    plain = _plain(name)
    return _skeleton(plain.casefold()).casefold(), _skeleton(plain).casefold()


def _plain(name: str) -> str:
    visible = (
        char
        for char in name[:LONGEST_READ]
        if unicodedata.category(char)[0] != "C" and char not in BLANKS
    )
    return " ".join(unicodedata.normalize("NFKD", "".join(visible)).split())


def _skeleton(name: str) -> str:
    return "".join(map(_prototype, name))


@cache
def _prototype(char: str) -> str:
    """One stand-in for all that Unicode lists as confusable with a character."""
    # Imported late: loading the table takes longer than most commands run.
    from confusable_homoglyphs.confusables import confusables_data

    def look_alikes(text: str) -> set[str]:
        # The table wraps right-to-left letters in direction marks.
        entries = confusables_data.get(text) or confusables_data.get(f"\u200e{text}\u200e", [])
        return {entry["c"].strip("\u200e") for entry in entries}

    near = look_alikes(char)
    group = {char}.union(near, *map(look_alikes, near))
    return min(
        group,
        key=lambda text: (not text.isascii(), -len(text), not text.islower(), text.isdigit(), text),
    )
