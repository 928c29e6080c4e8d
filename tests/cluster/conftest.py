import pytest

from tests.cluster.cluster import Cluster
from tests.support.site import migrated_database


@pytest.fixture(scope="package")
def on_sqlite(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("sqlite")) as cluster:
        yield cluster


@pytest.fixture(scope="package")
def on_postgres(tmp_path_factory, postgres):
    with Cluster(tmp_path_factory.mktemp("postgres"), migrated_database(postgres)) as cluster:
        yield cluster


@pytest.fixture(params=["on_sqlite", "on_postgres"])
def cluster(request):
    """Two workers, on each database in turn. Neither may log a traceback."""
    cluster = request.getfixturevalue(request.param)
    already_logged = [len(site.log) for site in cluster.sites]
    yield cluster
    for site, start in zip(cluster.sites, already_logged, strict=True):
        assert "Traceback" not in site.log[start:], site.log[start:]
