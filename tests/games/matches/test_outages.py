import pytest

from games import kinds
from games.matches import dealing, log, outages
from games.models import Match
from games.modes import daily
from games.rules.commands import Act, Leave
from games.rules.engine import EVERYBODY_HERE
from tests.support.play import shortest_way
from tests.support.results import account, play, solve, standard_layout

pytestmark = pytest.mark.django_db


def run_through_an_outage(match, *, a_step_is_held_up):
    """200 ms a step, and 15 s of nothing after the third or the fourth."""
    fold, now = log.load(match), 0

    def append(event):
        row = fold.propose(event)
        log.append([row])
        fold.accept(row)

    append(fold.engine.tick(fold.state, now, EVERYBODY_HERE))
    for number, side in enumerate(shortest_way(fold.engine.view(fold.state, 0, 0))):
        if number == 3:
            outages.note([match.id])
            outages.note([match.id])
        now += 15_000 if number == 3 + a_step_is_held_up else 200
        append(fold.engine.decide(fold.state, 0, Act(side), now))
    return Match.objects.get(pk=match.id)


@pytest.mark.parametrize("a_step_is_held_up", [False, True])
def test_a_daily_gets_its_time_back_and_no_second_try(client, a_step_is_held_up):
    ann = account("ann")
    match = run_through_an_outage(daily.start(ann), a_step_is_held_up=a_step_is_held_up)
    [row] = client.get("/api/v1/leaderboards/daily/").json()["results"]
    assert row["time_ms"] == match.time_ms == 200 * (match.par - 1)
    client.force_login(ann)
    assert "15.00\xa0s were taken off" in client.get(f"/matches/{match.id}/result/").text
    assert daily.start(ann).is_practice


def test_any_other_win_counts_but_is_neither_ranked_nor_rated():
    lineup = [account("ann"), account("bob")]
    race = dealing.start(kinds.RACE, lineup, standard_layout(), is_rated=True)
    outages.note([race.id])
    race = solve(race)
    assert (race.is_void, race.is_rated, race.seats.first().unranked) == (False, False, "outage")
    assert lineup[0].totals.get().won == 1


def test_what_was_not_won_is_void_and_says_why(client):
    match = daily.start(ann := account("ann"))
    outages.note([match.id])
    match = play(match, lambda _state, _now: (0, Leave()))
    client.force_login(ann)
    panel = client.get(f"/matches/{match.id}/result/").text
    assert "It does not count. The site was interrupted" in panel
    assert (match.is_void, ann.totals.exists()) == (True, False)


def test_a_match_that_is_over_is_left_alone():
    match = solve(daily.start(account("ann")))
    outages.note([match.id])
    assert not match.interruptions.exists()
