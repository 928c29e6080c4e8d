"""From a file's bytes to its text, whichever program saved it."""

import codecs
import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Final, Generic, TypeVar

import charset_normalizer
from django.utils.translation import gettext as _

MAX_FILE_BYTES: Final = 1_000_000
MAX_TITLE_LENGTH: Final = 80

_CODE_PAGES: Final = {"cp1252": "Windows-1252", "latin_1": "Latin-1"}
# Latin-1 fits any bytes, so there is always a match. UTF-16 with no mark is left out, because
# the digits and commas of other encodings pass for East Asian text in it.
_ENCODINGS: Final = ["utf_8", "utf_16", "utf_32", *_CODE_PAGES]
_OTHER_FORMATS: Final = {
    b"{\\rtf": "RTF",
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"PK\x03\x04": "ZIP",
    b"\x1f\x8b": "gzip",
    b"\xd0\xcf\x11\xe0": "Office 97",
}
_TERMINAL_COLOURS: Final = re.compile(r"\x1b\[[0-9;]*m")
_LINE_END: Final = re.compile("\r\r?\n|\n\r|[\r\f\v\x85\u2028\u2029]")


class RefusedError(Exception):
    """Why a file or a draft was not taken, worded for whoever sent it."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        where = _("Line {line}: {cause}")
        super().__init__(where.format(line=line, cause=cause) if line else cause)


_Drawing = TypeVar("_Drawing")


@dataclass(frozen=True)
class Reading(Generic[_Drawing]):
    """What a file holds, and for a layout, how its symbols were taken."""

    drawing: _Drawing
    swapped: _Drawing | None = None  # with walls and paths the other way round
    doubt: str = ""  # why `swapped` may be what was meant
    key: str = ""  # in words, unless it is this site's own
    code_page_note: str = ""


def check_size(content: bytes) -> None:
    if len(content) > MAX_FILE_BYTES:
        cause = _("The file is over the limit of {size:,} bytes.")
        raise RefusedError(cause.format(size=MAX_FILE_BYTES))


def decode(content: bytes) -> str:
    """The text, with every line ending in a line feed."""
    check_size(content)
    for signature, name in _OTHER_FORMATS.items():
        if content.startswith(signature):
            cause = _("This file is in the {name} format. Save it as plain text.")
            raise RefusedError(cause.format(name=name))
    text = _TERMINAL_COLOURS.sub("", str(_best_match(content)).lstrip("\ufeff").rstrip("\0\x1a"))
    if "\0" in text:
        cause = _("This is not a text file, or it lacks its byte-order mark. Save it as UTF-8.")
        raise RefusedError(cause)
    if not text.strip():
        raise RefusedError(_("The file is empty."))
    return _LINE_END.sub("\n", text)


def _best_match(content: bytes) -> charset_normalizer.CharsetMatch | None:
    # The library scores text as prose, which a grid is not, and would then mistake even UTF-8.
    # With one byte to score and no pass mark, it takes the first encoding that fits the whole.
    return charset_normalizer.from_bytes(
        content.removeprefix(codecs.BOM_UTF8),
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()


def code_page_note(content: bytes, title: str) -> str:
    """For a file that was read by a guess, since only a person can tell that it was wrong."""
    if content.isascii() or content.startswith(tuple(_OTHER_FORMATS)):
        return ""
    match = _best_match(content)
    if match is None or match.encoding not in _CODE_PAGES:
        return ""
    note = _(
        "The file is not Unicode, so it was read as {code_page}. "
        "If a name looks wrong, save the file as UTF-8."
    ).format(code_page=_CODE_PAGES[match.encoding])
    return " ".join([note, _("Its title reads “{title}”.").format(title=title)]) if title else note


def tidy_name(name: str) -> str:
    """A title or a tile's name on one line, with no control characters."""
    name = _TERMINAL_COLOURS.sub("", name)
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in name)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def excerpt(text: str) -> str:
    """Enough of a file's text to recognise, and safe to print in a terminal."""
    tidy = tidy_name(text)
    return tidy if len(tidy) <= 40 else tidy[:39] + "…"
