"""On a large site, these would read every result or every player, most under the write lock."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match, Player, Rating
from games.results import revisions
from tests.support.results import account, finish, guest

pytestmark = pytest.mark.django_db


def plans_of(work):
    if connection.vendor != "sqlite":
        pytest.skip("It reads SQLite's plans.")
    with CaptureQueriesContext(connection) as queries:
        work()
    reads = [each["sql"] for each in queries if each["sql"].startswith("SELECT")]
    explain = connection.connection.execute
    return {row[-1] for sql in reads for row in explain(f"EXPLAIN QUERY PLAN {sql}")}


def test_a_void_reads_the_players_own_wins_and_the_rivals_for_its_record():
    match = finish(account("ann"))
    plans = plans_of(lambda: revisions.void(match, "Scripts"))
    assert {plan for plan in plans if "games_seat" in plan and "match_id" not in plan} == {
        "SEARCH games_seat USING INDEX fair_wins (player_id=? AND game=?)",
        "SEARCH games_seat USING INDEX history (player_id=? AND ended_at>?)",
        "SEARCH games_seat USING INDEX ranked_scores (game=? AND score>?)",
    }


def test_the_admins_list_of_matches_is_read_in_order_from_an_index(client):
    client.force_login(boss := account("boss", is_staff=True, is_superuser=True))
    finish(boss)
    plans = plans_of(lambda: client.get("/admin/games/match/?status__exact=won"))
    assert all("all_matches" in plan for plan in plans if "games_match " in f"{plan} ")
    assert "SCAN games_match USING COVERING INDEX all_matches" in plans


def test_running_matches_are_found_without_reading_the_others():
    running = Match.objects.running()
    for work in (running.count, running.filter(game="race").exists, Match.objects.on_air().first):
        [plan] = [each for each in plans_of(work) if "games_match" in each]
        assert plan.endswith(("running_matches", "matches_on_air"))


def test_public_results_are_filtered_by_no_join_that_would_mislead_postgres():
    assert "JOIN" not in str(Match.objects.public_results().query).partition("WHERE")[0]


def test_the_ratings_are_counted_and_paged_in_one_index(client):
    finish(account("ann"), account("bob"), game="race", is_rated=True)
    plans = plans_of(lambda: client.get("/api/v1/ratings/"))
    assert all("listed_ratings" in plan for plan in plans if "games_rating" in plan)
    assert not [plan for plan in plans if "TEMP B-TREE" in plan or "SCAN games_player" in plan]


def test_a_rating_is_listed_from_the_sign_up_and_not_during_a_ban(
    django_capture_on_commit_callbacks,
):
    def listed_after(player, **changes):
        vars(player).update(changes)
        with django_capture_on_commit_callbacks(execute=True):
            player.save(update_fields=changes)
        return {each.player.username for each in Rating.objects.board()}

    ann, gil = account("ann"), guest("gil")
    finish(ann, gil, game="race", is_rated=True)
    assert listed_after(gil) == {"ann"}
    assert listed_after(gil, is_guest=False) == {"ann", "gil"}
    assert listed_after(ann, is_active=False) == {"gil"}
    Player.objects.filter(pk=ann.pk).update(is_active=True)  # as if a crash had cut this off
    revisions.rank_leftovers()
    assert listed_after(ann) == {"ann", "gil"}
