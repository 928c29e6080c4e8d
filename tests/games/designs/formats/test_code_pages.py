"""A guess at a file's code page is told, with the title that it gave."""

from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from games.designs.formats.layouts import read_layout
from games.models import Player

MAZE = "title: Café\n111111111\n100000001\n101111101\n100000021\n111111111\n"
GUESSES = [("cp1252", True), ("utf-8", False), ("utf-16", False)]


def tells(text):
    return "read as Windows-1252" in text and "Its title reads “Café”" in text


@pytest.mark.parametrize(("encoding", "is_guess"), GUESSES)
def test_by_the_command(db, tmp_path, encoding, is_guess):
    (file := tmp_path / "maze.txt").write_bytes(MAZE.encode(encoding))
    call_command("importmaze", str(file), slug="cafe", stdout=(said := StringIO()))
    assert tells(said.getvalue()) == is_guess


@pytest.mark.parametrize(("encoding", "is_guess"), GUESSES)
def test_in_the_admins_preview(db, client, encoding, is_guess):
    client.force_login(Player.objects.create_superuser("root"))
    file = SimpleUploadedFile("maze.txt", MAZE.encode(encoding))
    page = client.post("/admin/games/mazelayout/import/", {"file": file})
    assert (page.status_code, tells(page.text)) == (200, is_guess)


def test_a_title_that_is_too_long_shows_where_it_was_cut():
    assert read_layout(MAZE.replace("Café", "a" * 81).encode()).title == "a" * 79 + "…"
