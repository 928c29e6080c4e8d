"""From a file's bytes to its text, whichever program saved it."""

import codecs
import re
import unicodedata
from typing import Final

from django.utils.translation import gettext as _

MAX_FILE_BYTES: Final = 1_000_000
MAX_TITLE_LENGTH: Final = 80

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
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
    try:
        text = content.decode(_encoding_of(content))
    except UnicodeDecodeError:
        # Only names and titles can hold such bytes, and Windows' code page is the likeliest.
        text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = _TERMINAL_COLOURS.sub("", text.lstrip("\ufeff").rstrip("\0\x1a"))
    if "\0" in text:
        raise RefusedError(_("This is not a text file. Save it as plain text, in UTF-8."))
    if not text.strip():
        raise RefusedError(_("The file is empty."))
    return _LINE_END.sub("\n", text)


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # With no mark, wide encodings show by which bytes of each four are mostly zero.
    lanes = [content[index::4] for index in range(4)]
    zeros = "".join("0" if lane.count(0) * 2 > len(lane) else "x" for lane in lanes)
    wide = {"x000": "utf-32-le", "000x": "utf-32-be", "x0x0": "utf-16-le", "0x0x": "utf-16-be"}
    return wide.get(zeros, "utf-8")


def tidy_name(name: str) -> str:
    """A title or a tile's name on one line, with no control characters."""
    name = _TERMINAL_COLOURS.sub("", name)
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in name)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def excerpt(text: str) -> str:
    """Enough of a file's text to recognise, and safe to print in a terminal."""
    tidy = tidy_name(text)
    return tidy if len(tidy) <= 40 else tidy[:39] + "…"
