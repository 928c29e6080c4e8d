import pytest

from games.modes import campaign
from tests.support.results import account, finish

pytestmark = pytest.mark.django_db


def test_any_win_of_either_version_clears_a_level_but_only_a_standard_one_sets_its_best():
    ada = account("Ada")
    finish(ada, game="tabletop", level=8, time_ms=50_000, unranked="custom_rules")
    finish(ada, game="tabletop", level=13, time_ms=90_000, rules_version=1)
    finish(ada, game="tabletop", level=13, time_ms=60_000, unranked="paused")
    cleared = {each.rules.level: each.best_ms for each in campaign.progress(ada) if each.cleared}
    assert cleared == {8: None, 13: 90_000}
