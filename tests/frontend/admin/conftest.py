import pytest
from django.contrib.auth.models import Permission

from games.designs.built_ins import designers
from games.models import Player
from tests.frontend.admin.staff import client_of


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def new_designer():
    def make(name):
        player = Player.objects.create_user(name, is_staff=True)
        player.groups.add(designers())
        player.user_permissions.add(Permission.objects.get(codename="change_built_ins"))
        return client_of(player)

    return make


@pytest.fixture
def designer(new_designer):
    return new_designer("Dora")


@pytest.fixture
def boss():
    return client_of(Player.objects.create_superuser("Boss"))
