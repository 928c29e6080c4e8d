"""The workshop's checks and import messages are in the maker's language."""

import json

import pytest

GERMAN = {"accept-language": "de"}
MAZES = "/workshop/make/mazes/"

pytestmark = pytest.mark.django_db


def test_a_check_is_translated(client):
    editor = client.post(f"{MAZES}add/", {"title": "Garten", "source": "empty"}).url
    drawing = json.dumps({"title": "Garten", "grid": ["00000"] * 5})
    answer = client.post(editor.replace("change", "check"), {"drawing": drawing}, headers=GERMAN)
    assert answer.json()["problems"][0]["message"].startswith("Es gibt kein Ziel.")


def test_a_refused_file_is_explained_in_translation(client):
    page = client.post(f"{MAZES}import/", {"text": "1,0,,1,1,1\n" * 5}, headers=GERMAN)
    assert "Zeile 1: Feld 3 ist leer." in page.text
