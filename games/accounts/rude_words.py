"""Plainly rude names. A word that is only a part of a name, as in Scunthorpe, does not count."""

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
# No real name has one of these in it.
RUDE_ANYWHERE: Final = re.compile(
    "fuck|fvck|asshole|arsehole|cocksuck|blowjob|faggot|arschloch|hurensohn|gilipollas|hijo?deputa"
)
# What rude words are run together with. No "man", "son" or single letter: names are made of those.
EVERYDAY: Final = """
    bag ball balls big boy brain breath dumb eat eater face fat girl hard hate head hole holy hot
    huge iam ieat ilike ilove kiss lick licker lil little lord love lover master mom mr mum my of
    ofa off piece small smelly sonofa stupid super the tiny ugly ur you your
"""
RUDE_IN_COMPANY: Final = ("butt", "dick")  # innocent only on their own
DIGITS_FOR_LETTERS: Final = str.maketrans("01345@$!", "oieasasi")


def is_rude(name: str) -> bool:
    """Whether the name has such a word: set apart, or run together with everyday ones."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name)
    spellings = {
        word
        for text in (name, spaced, re.sub(r"(?<=\D)[01345@$!](?=\D)", _as_letter, name))
        for word in re.split(r"[\W\d_]+", _folded(text))
    }
    letters = re.split(r"[\W\d_]+", _folded(name))
    if all(len(each) <= 1 for each in letters):  # spelt out, as in "s.h.i.t"
        spellings.add("".join(letters))
    if not _rude().isdisjoint({*spellings, " ".join(filter(None, letters))}):
        return True
    return any(RUDE_ANYWHERE.search(word) or _is_run_together(word) for word in spellings)


def _is_run_together(word: str) -> bool:
    """Whether it splits, with nothing left over, into English words of which one is rude."""
    parts = _parts()
    has_rude = {0: False}  # by the length of each start that splits so
    for end in range(1, len(word) + 1):
        starts = [start for start in has_rude if word[start:end] in parts]
        if starts:
            has_rude[end] = any(has_rude[start] or parts[word[start:end]] for start in starts)
    return word not in parts and has_rude.get(len(word), False)


@cache
def _parts() -> dict[str, bool]:
    """Whether each is rude."""
    rude = [*_rude().intersection(dictionary.get_words("english")), *RUDE_IN_COMPANY]
    return dict.fromkeys(EVERYDAY.split(), False) | dict.fromkeys(rude, True)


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
