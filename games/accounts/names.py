"""Player names: any script is welcome, but no two may look the same."""

import unicodedata
from functools import cache
from typing import Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME_LENGTH: Final = 40
PUNCTUATION: Final = "_-.@+"
# Persian and several Indian scripts need these for correct spelling.
JOINERS: Final = "\u200c\u200d"
# Letters and marks by category, yet they show nothing.
BLANKS: Final = frozenset(
    "\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0\u180b\u180c\u180d\u180f"
    + "".join(map(chr, (*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))))
)


def validate_name(name: str) -> None:
    allowed = all(
        unicodedata.category(char)[0] in "LMN" or char in PUNCTUATION + JOINERS for char in name
    )
    if not allowed or BLANKS.intersection(name):
        raise ValidationError(_("Use letters, digits and _ - . @ + only, with no spaces."))
    if not any(char.isalnum() for char in name):
        raise ValidationError(_("A name needs at least one letter or digit."))


def caseless_key(name: str) -> str:
    """Equal for names that differ by case, and then by look-alike letters."""
    return _skeleton(_plain(name).casefold()).casefold()


def lookalike_key(name: str) -> str:
    """Equal for names that differ by look-alike capitals, such as "Ian" and "lan".

    One key for both would have to treat every i as an l, and refuse Ilsa because of Lisa.
    """
    return _skeleton(_plain(name)).casefold()


def _plain(name: str) -> str:
    visible = (char for char in name if unicodedata.category(char)[0] != "C" and char not in BLANKS)
    return unicodedata.normalize("NFKD", "".join(visible))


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
