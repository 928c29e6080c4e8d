import pytest
from django.core.exceptions import ValidationError

from games.models import Player

pytestmark = pytest.mark.django_db


def sign_up(name):
    player = Player(username=Player.normalize_username(name), password="x")
    player.full_clean()
    player.save()


def test_names_in_any_script_are_welcome_side_by_side():
    names = [
        "Zoë",
        "Zoe",
        "Lisa",
        "Ilsa",
        "Мария",
        "李明",
        "محمد",
        "हिन्दी",
        "می\u200cخواهم",
        "한별",
    ]
    for name in [*names, "o.k-1", "user1", "user2"]:
        sign_up(name)
    assert Player.objects.count() == 13


@pytest.mark.parametrize(
    ("taken", "attempt"),
    [
        ("alice", "ALICE"),
        ("alice", "аlice"),  # Cyrillic а
        ("Alice", "AIice"),
        ("alice", "a1ice"),
        ("bob", "Вob"),  # Cyrillic В
        ("Bob", "B0b"),
        ("Bob", "Βοb"),  # Greek
        ("scope", "ѕсоре"),  # all Cyrillic
        ("modern", "rnodern"),
        ("alice", "ａｌｉｃｅ"),
        ("alice", "ali\u200dce"),
        ("Zoë", "Zoe\u0308"),
        ("straße", "STRASSE"),
        ("Мария", "мария"),
    ],
)
def test_a_name_that_only_looks_like_another_is_refused(taken, attempt):
    sign_up(taken)
    with pytest.raises(ValidationError, match="looks like it"):
        sign_up(attempt)


@pytest.mark.parametrize(
    "name", ["", "..", "a b", "a/b", "<b>", "a\u200b", "\u3164", "a\ufe0f", "a\u202eb", "x" * 41]
)
def test_a_name_with_nothing_to_see_or_with_markup_is_refused(name):
    with pytest.raises(ValidationError):
        sign_up(name)
