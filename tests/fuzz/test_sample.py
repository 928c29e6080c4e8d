import pytest

from tests.fuzz.run import SETTINGS, fuzz
from tests.support.site import Site, migrated_database


@pytest.mark.long
def test_a_sample_of_junk_breaks_nothing_and_changes_nothing(tmp_path, postgres):
    # PostgreSQL is the stricter of the two databases about text and numbers.
    with Site(tmp_path, DATABASE_URL=migrated_database(postgres), **SETTINGS) as site:
        fuzz(site, seed=1, frames=2000, requests=400)
