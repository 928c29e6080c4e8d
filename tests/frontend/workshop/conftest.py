import pytest

from tests.frontend.workshop.making import moderator, person


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def ann():
    return person("Ann")


@pytest.fixture
def bob():
    return person("Bob")


@pytest.fixture
def mod():
    return moderator()
