"""Bytes become the text that was saved, however little it looks like prose."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.designs.formats.text import RefusedError, decode
from tests.games.designs.formats.test_layouts import BARE, quickly, rows

MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("padding", ["", "\x1a", "\0" * 512], ids=["bare", "Ctrl-Z", "NUL"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-32"])
def test_a_title_above_a_grid_keeps_its_letters(encoding, padding):
    for title in ("Café", "Über", "Blåbær", "Œuvre™", "“Spiral”", "€5", "# encoding: latin_1 é"):
        for between in ("", ",", "-", "\xa0"):
            text = f"{title}\n{rows(between)}"
            assert decode((text + padding).encode(encoding)) == text


@quickly
@given(st.text(st.characters(exclude_categories=["Cc", "Cf", "Cs", "Zl", "Zp"])))
def test_utf_8_is_never_taken_for_anything_else(title):
    assert decode(f"{title}\n{BARE}".encode()) == f"{title}\n{BARE}"


@pytest.mark.parametrize("encoding", MARKED)
def test_a_mark_names_the_encoding_and_is_dropped(encoding):
    assert decode(f"\ufeff迷路\n{BARE}".encode(encoding)) == f"迷路\n{BARE}"


@pytest.mark.parametrize("encoding", MARKED[1:])
def test_a_wide_encoding_with_no_mark_is_refused_with_the_cause(encoding):
    with pytest.raises(RefusedError, match="lacks its byte-order mark"):
        decode(f"迷路\n{BARE}".encode(encoding))


def test_a_mark_left_on_windows_1252_does_not_spoil_the_first_line():
    assert decode(codecs.BOM_UTF8 + "steps: 9\nCafé".encode("cp1252")) == "steps: 9\nCafé"


def test_a_byte_that_windows_1252_lacks_does_not_spoil_the_grid():
    assert decode(f"Tür\n{BARE}".encode("cp850")).endswith(f"\n{BARE}")


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, b"\0" * 8, b"\x1a"])
def test_a_file_of_only_a_mark_or_padding_is_empty(content):
    with pytest.raises(RefusedError, match="is empty"):
        decode(content)
