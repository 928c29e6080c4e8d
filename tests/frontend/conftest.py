import pytest

from games.models import Player
from tests.support.results import account


@pytest.fixture
def ann(client):
    """Logged in at `client`."""
    client.force_login(player := account("ann"))
    return player


@pytest.fixture
def cast(db):
    return {name: Player.objects.create_user(name) for name in ("ann", "ben", "cat")}
