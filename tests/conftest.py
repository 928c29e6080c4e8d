import gc
import json
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection

from games.models import SiteProfile
from tests.support.services import Postgres, Redis
from tests.support.site import Site, migrated_sqlite_file


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """Fills the test database, which lasts while it is open, so that Django need not migrate it."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(sqlite3.connect(connection.creation._get_test_db_name(), uri=True)) as memory:
        with closing(sqlite3.connect(migrated_sqlite_file())) as migrated:
            migrated.backup(memory)
        yield


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """One server for many tests, each with players of its own. It must log no traceback."""
    already_logged = len(shared_site.log)
    yield shared_site
    logged = shared_site.log[already_logged:]
    assert "Traceback" not in logged, logged


@pytest.fixture(scope="module")
def site_with_cast(tmp_path_factory):
    """A server of its own, with the sessions and names of `tests.support.cast`."""
    with Site(tmp_path_factory.mktemp("cast")) as site:
        code = "import json, tests.support.cast as cast; print(json.dumps(cast.make_cast()))"
        yield site, *json.loads(site.shell(code))


@pytest.fixture
def redis_server():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


def pytest_configure():
    Site.forks = sys.platform == "linux"
    gc.set_threshold(100_000)  # as in the site's own processes


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through all the tests and their data


def pytest_itemcollected(item):
    """Marks what `make quick` leaves out. A test that starts a server by hand marks itself."""
    fixtures = {"site", "site_with_cast", "toy_site", "redis_server", "postgres"}
    folders = ("tests/browser/", "tests/cluster/", "tests/engines/", "tests/fuzz/")
    if fixtures.intersection(item.fixturenames) or item.nodeid.startswith(folders):
        item.add_marker(pytest.mark.service)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Long files go first, and a folder's stay together, so that quick ones fill the last gaps."""
    longest = (
        *("tests/engines/", "tests/browser/test_accessibility", "tests/lobbies/test_match"),
        *("tests/browser/", "tests/cluster/", "tests/fuzz/", "tests/mazesite/"),
    )
    slow_files = {item.path for item in items if item.get_closest_marker("service")}

    def turn(item):
        return [not item.nodeid.startswith(start) for start in longest], item.path not in slow_files

    items.sort(key=turn)


@pytest.fixture(autouse=True)
def nothing_kept_from_other_tests(monkeypatch):
    cache.clear()
    monkeypatch.setattr("games.accounts.site_profile._current", SiteProfile())
    monkeypatch.setattr("games.accounts.limits._stocks", {})
    monkeypatch.setattr("games.accounts.storage._uncounted", Counter())
    monkeypatch.setattr("games.accounts.storage._full_until", {})


@pytest.fixture(autouse=True)
def same_deals_on_every_run(monkeypatch, request):
    """For matches that are dealt in the test's own process."""
    monkeypatch.setattr("secrets.randbits", Random(request.node.nodeid).getrandbits)
