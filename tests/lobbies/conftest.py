import pytest

from games.models import Player


@pytest.fixture
def cast(db):
    """Nine players, by name."""
    names = ["ann", "ben", "cat", "dan", "eve", "fin", "gil", "hue", "ida"]
    return {name: Player.objects.create_user(name) for name in names}
