"""Plainly rude names. Only whole words count, so Scunthorpe, Assange and Dickens are welcome."""

import re
import unicodedata
from functools import cache
from typing import Final

from glin_profanity.data.dictionary import dictionary

LANGUAGES: Final = ("english", "german", "spanish", "french", "portuguese", "chinese", "arabic")
# On those lists, yet people's names somewhere, or everyday words.
INNOCENT: Final = """
    amador aranha ariano asno bimbo bite bitte bonze bosser burro butt cerveja chatte comer con
    cona concha conne consolo coon coons corno cumming dick escort folle gerber guro hoe hooker
    inferno kike kimme kos lolita mama mufti negro nek nik pau pinto pipi poon quim rosette saco
    semen shota skeet trio tanche twinkie veuve xana xxx zeb zep zizi sharma nayak
    جاد فرس شعر حمام لبن لبوة لبوه واقف تعبان عايز اركب اقعد مرات ورا نكته سادي سادى جوزي زان
    九游 成人 祖宗 老二 激情 刚度
"""
DIGITS_FOR_LETTERS: Final = str.maketrans("01345@$!", "oieasasi")


def is_rude(name: str) -> bool:
    """Whether the name is such a word, or has one between spaces, punctuation or capitals."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name)
    spellings = {
        word
        for text in (name, spaced, re.sub(r"(?<=\D)[01345@$!](?=\D)", _as_letter, name))
        for word in re.split(r"[\W\d_]+", _folded(text))
    }
    letters = re.split(r"[\W\d_]+", _folded(name))
    if all(len(each) <= 1 for each in letters):  # spelt out, as in "s.h.i.t"
        spellings.add("".join(letters))
    return not _rude().isdisjoint({*spellings, " ".join(filter(None, letters))})


def _as_letter(found: re.Match[str]) -> str:
    return found[0].translate(DIGITS_FOR_LETTERS)


def _folded(text: str) -> str:
    visible = (char for char in text if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", "".join(visible)).casefold()


@cache
def _rude() -> frozenset[str]:
    """Without the shortest words, which could be anybody's initials."""
    words = {_folded(word) for language in LANGUAGES for word in dictionary.get_words(language)}
    long_enough = {word for word in words if len(word) >= (3 if word.isascii() else 2)}
    return frozenset(long_enough - set(INNOCENT.split()))
