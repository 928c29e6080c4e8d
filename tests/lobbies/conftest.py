import pytest

from games.models import Player
from lobbies.parties import hosting, members
from tests.lobbies.parties import fresh


@pytest.fixture
def cast(db):
    """Nine players, by name."""
    names = ["ann", "ben", "cat", "dan", "eve", "fin", "gil", "hue", "ida"]
    return {name: Player.objects.create_user(name) for name in names}


@pytest.fixture
def party_of(cast):
    def gather(people, game="mall", **options):
        party = hosting.create(cast["ann"], {"game": game, **options})
        for name in [f"Pupil {n}" for n in range(people)] if isinstance(people, int) else people:
            members.join(party, Player.objects.create_guest(name))
        return fresh(party)

    return gather
