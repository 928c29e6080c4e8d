import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from games import kinds
from games.matches import dealing, step_times
from games.models import Match, Player, Record, Report, Review, Standing
from games.results import badges, reviews, revisions
from tests.frontend.admin.staff import client_of
from tests.support.results import account, finish, guest, solve, solved_maze, standard_layout

RUNS = "/admin/games/review/"


def run(player, time_ms, **more):
    return finish(player, time_ms=time_ms, effort_ms=2000, **more)


def verdict(match):
    return match.seats.get(index=0).unranked


def waiting():
    return [seat.match_id for seat in reviews.waiting()]


@pytest.fixture
def decide(boss, django_capture_on_commit_callbacks):
    def click(match, verdict):
        with django_capture_on_commit_callbacks(execute=True):
            boss.post(RUNS, {"seat": match.seats.get(index=0).pk, "verdict": verdict})
        return boss.get(RUNS).text

    return click


@pytest.mark.parametrize("game", ["maze", "sprint", "daily", "race"])
def test_a_win_is_held_against_its_effort(game):
    ann = account("ann")
    found = [verdict(run(ann, time_ms, game=game)) for time_ms in (999, 1000, 1399, 1400)]
    assert found == ["too_fast", "held", "held", ""]


def test_a_held_run_says_so_and_takes_nothing_until_it_is_accepted(decide):
    ann, then = client_of(account("ann")), timezone.now() - timedelta(days=2)
    held = run(ann.player, 1200, at=then)
    assert "Wow, that was fast!" in ann.get(f"/matches/{held.id}/result/").text
    assert ann.get(f"/api/v1/matches/{held.id}/").json()["players"][0]["unranked"] == "held"
    assert (Standing.objects.count(), Record.objects.count()) == (0, 0)
    assert not badges.earning_wins(ann.player)
    later = run(account("bob"), 1500)
    assert waiting() == [held.id, later.id]

    assert "The run of ann is accepted." in decide(held, "accept")
    assert set(Record.objects.values_list("match", "at")) == {(held.id, then)}
    assert (badges.earning_wins(ann.player).count(), waiting()) == (1, [])
    assert "checked your fast run" in ann.get("/rules/maze/").text
    revisions.void(held, "By mistake")
    revisions.restore(held)
    assert verdict(held) == ""


def test_a_guests_accepted_run_waits_only_for_the_sign_up(decide):
    held = run(guest("gil"), 1200)
    decide(held, "accept")
    assert verdict(held) == "guest"


def test_trust_ranks_a_players_held_runs_now_and_later_but_none_that_is_too_fast(decide):
    ann = account("ann")
    first, second, others = run(ann, 1200), run(ann, 1100), run(account("bob"), 1200)
    decide(first, "trust")
    assert waiting() == [others.id]
    matches = first, second, others, run(ann, 1000), run(ann, 999)
    assert [verdict(each) for each in matches] == ["", "", "held", "", "too_fast"]


def test_anybody_reports_a_result_and_one_click_voids_it(boss, decide):
    ann, visitor = account("ann"), Client()
    match = solved_maze(ann)
    Record.objects.update(at=timezone.now() - timedelta(days=31))
    assert waiting() == []
    path = f"/matches/{match.id}/report/"
    for page in (f"/matches/{match.id}/replay/", "/players/ann/", "/leaderboards/?game=maze"):
        assert path in visitor.get(page).text, page
    assert "nobody to report" in client_of(ann).get(path).text
    assert visitor.post(path, {"player": "Boss"}).status_code == 200
    visitor.post(path, {"player": "ann", "note": "<b>Too even"})
    assert "&lt;b&gt;Too even" in boss.get(RUNS).text

    assert "The run of ann is void." in decide(match, "void")
    assert (verdict(match), Report.objects.get().status, waiting()) == ("void", "upheld", [])
    assert "upheld your report of ann" in visitor.get("/rules/maze/").text
    assert "voided it" in str(ann.notices.get())
    assert "no longer waits" in decide(match, "accept")
    assert not Review.objects.exists()


def test_a_teams_record_is_listed_once():
    match = finish(account("ann"), account("bob"), game="mall")
    assert waiting() == [match.id]


def test_a_moderator_does_not_judge_their_own_run():
    moderator = client_of(account("mod", is_staff=True))
    moderator.player.user_permissions.set(Permission.objects.filter(codename="change_match"))
    own = run(moderator.player, 1200)
    assert RUNS in moderator.get("/admin/").text
    assert "No run waits" in moderator.get(RUNS).text
    for seat in (own.seats.get().pk, "x", "9" * 30):
        moderator.post(RUNS, {"seat": seat, "verdict": "trust"})
    assert (verdict(own), Player.objects.get().is_trusted) == ("held", False)


def test_a_run_comes_with_its_replay_its_step_times_and_the_players_other_runs(boss):
    ann = account("ann")
    earlier = solve(dealing.start_alone(kinds.SPRINT, ann), 300)
    match = dealing.start_alone(kinds.SPRINT, ann)
    solve(match, gap_ms := 7500 // match.par)  # of an effort of 12.5 s
    seat = match.seats.get()
    times = step_times.of(seat)
    assert (seat.unranked, {each.ms for each in times}) == ("held", {gap_ms})
    assert sum(each.effort_ms for each in times) == seat.effort_ms
    card = boss.get(RUNS).text.split("<section")[1]
    assert f"<b>{100 * seat.time_ms // seat.effort_ms} %</b>" in card
    assert card.count(f"v-{gap_ms}h") == seat.steps
    assert all(f"/matches/{each.id}/replay/" in card for each in (earlier, match))


@pytest.mark.parametrize("game", ["maze", "sprint"])
def test_an_upgrade_lists_stored_runs_that_would_be_stopped_and_leaves_their_verdicts(game):
    ann, kind = account("ann"), kinds.named(game)
    migration = import_module("games.migrations.0008_fast_runs_so_far")
    design = standard_layout() if kind.design else None
    fast, _fair = (
        solve(dealing.start(kind, [ann], design, rules_version=1), ms) for ms in (45, 200)
    )
    migration.list_fast_runs(apps, None)
    Record.objects.update(at=timezone.now() - timedelta(days=31))
    assert waiting() == [fast.id]
    bodies = fast.events.order_by("seq").values_list("body", flat=True)
    by_the_rules = sum(each.effort_ms for each in step_times.of(fast.seats.get()))
    assert migration.effort_ms(json.loads(fast.setup), bodies, 0) == by_the_rules
    revisions.void(fast, "By mistake")
    revisions.restore(Match.objects.get(pk=fast.pk))
    assert verdict(fast) == ""
