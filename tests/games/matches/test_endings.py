"""What follows from a match's end is entered exactly once."""

from pathlib import Path

import pytest

from games.matches import endings
from games.models import SiteTotals, UnannouncedEnding
from games.modes import campaign, daily
from games.results import cache, revisions
from games.results.boards import Leaderboard
from games.results.ranks import Ranking, record_line
from tests.support.results import account, end, finish, guest
from tests.support.services import wait_until
from tests.support.site import Site

# Every other receiver has written by then.
CRASH_WHILE_ANNOUNCING = """
import os, signal
from games.matches import endings
from tests.support.results import account, end
end(account("ann"), account("bob"), game="race")
endings.match_ended.connect(lambda **_: os.kill(os.getpid(), signal.SIGKILL), weak=False)
endings.announce()
"""


def race_wins():
    return [(*row.players, row.wins) for row in Ranking(Leaderboard("race"))[:]]


def test_boards_records_totals_campaign_and_daily_hear_once(db):
    ann = account("ann")
    end(ann, account("bob"), game="race")
    end(ann, game="tabletop", level=2)
    end(ann, game="daily", day=daily.today())

    def entered():
        played = sum(SiteTotals.objects.values_list("played", flat=True))
        streak, cleared = daily.totals_of(ann).current_streak, campaign.levels_cleared(ann)
        return race_wins(), len(record_line(Leaderboard("tabletop"))), played, cleared, streak

    assert entered() == ([], 0, 0, [], 0)
    for _ in "12":
        endings.announce()
        assert entered() == ([("ann", 1)], 1, 3, [2], 1)


@pytest.mark.service
def test_a_crash_while_announcing_is_made_good_by_the_next_server(tmp_path):
    site = Site(tmp_path, PYTHONPATH=str(Path(__file__).parents[3]))
    site.skip_first_start()
    assert site.run("shell", "-c", CRASH_WHILE_ANNOUNCING).returncode == -9
    assert site.query("SELECT count(*) FROM games_standing") == [(0,)]
    with site:
        wait_until(
            lambda: site.query("SELECT played FROM games_sitetotals") == [(1,)], "the result"
        )
        [row] = site.anonymous().get("leaderboards/race/")["results"]
    assert (row["players"], row["wins"]) == (["ann"], 1)


def test_a_receiver_that_fails_undoes_the_others_and_holds_up_no_other_match(db):
    def fussy(match, **_signal):
        assert match.pk != bad.pk

    ann, bob = account("ann"), account("bob")
    bad = end(ann, bob, game="race")
    endings.match_ended.connect(fussy)
    finish(bob, ann, game="race")
    endings.match_ended.disconnect(fussy)
    assert race_wins() == [("bob", 1)]
    endings.announce(failed=True)
    assert sorted(race_wins()) == [("ann", 1), ("bob", 1)]
    assert not UnannouncedEnding.objects.exists()


def test_a_result_that_changes_no_board_leaves_the_boards_cached(db):
    ann, scope = account("ann"), cache.game_scope("maze")
    finish(ann, time_ms=5000)
    before = cache.version(scope)
    finish(ann, time_ms=6000)
    assert cache.version(scope) == before
    finish(ann, time_ms=4000)
    assert cache.version(scope) != before


def test_a_match_that_is_judged_again_before_it_is_announced_counts_once(db):
    match = end(account("ann"), guest("gil"), game="race")
    revisions.restore(match)
    endings.announce()
    assert race_wins() == [("ann", 1)]


def test_a_void_takes_a_cleared_level_back(db):
    ann = account("ann")
    slow, fast = (finish(ann, game="tabletop", level=1, time_ms=ms) for ms in (9000, 5000))
    bests = []
    for match in (fast, slow):
        revisions.void(match, "Scripted")
        bests.append(campaign.progress(ann)[0][1:])
    assert bests == [(True, 9000), (False, None)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/leaderboards/?game=tabletop", "{id}"),
        ("/records/?game=tabletop", "{id}"),
        ("/players/ann/", "{id}"),
        ("/campaign/", "1 of 17"),
        ("/api/v1/leaderboards/tabletop/", "{id}"),
        ("/api/v1/records/tabletop/", "{id}"),
        ("/api/v1/players/ann/", "{id}"),
        ("/api/v1/stats/", "tabletop"),
    ],
)
def test_a_player_sees_their_result_at_once_though_the_page_was_cached(db, client, path, text):
    ann = account("ann")
    client.force_login(ann)
    client.get(path.format(id=finish(ann).id))
    match = end(ann, game="tabletop", level=1)
    assert text.format(id=match.id) in client.get(path.format(id=match.id)).text


def test_a_result_shows_its_record_before_any_worker_has_announced_it(db, client):
    client.force_login(ann := account("ann"))
    assert client.get(f"/matches/{end(ann).id}/result/").context["result"].is_record
