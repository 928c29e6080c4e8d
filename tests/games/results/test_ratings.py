from datetime import timedelta
from itertools import permutations
from random import Random
from statistics import correlation

import pytest
from django.utils import timezone

from games import kinds
from games.bots.team import suggest
from games.matches import dealing, endings, log
from games.models import Player, Rating, RatingChange
from games.results import ratings, reviews, revisions
from games.rules.commands import Leave
from games.rules.engine import EVERYBODY_HERE
from tests.support.results import finish, guest


@pytest.fixture
def racers(db):
    return [Player.objects.create_user(name) for name in ("ann", "ben", "cat")]


def race(*lineup, leaver=None, is_rated=True):
    """People finish in the order of their seats, at a human pace."""
    match = dealing.start(kinds.RACE, lineup, options={"fresh": True}, is_rated=is_rated)

    def next_event(fold):
        state, now = fold.state, fold.state.now + 200
        if state.status == "countdown":
            return fold.engine.tick(state, 10**4, EVERYBODY_HERE)
        if leaver is not None and not state.runners[leaver].status.is_over:
            return fold.engine.decide(state, leaver, Leave(), now)
        move = suggest(state, now)
        return move and fold.engine.decide(state, *move, now)

    log.advance(match, next_event)
    match.refresh_from_db()
    return match


def points(players):
    return [ratings.of(player).points for player in players]


def test_a_race_is_entered_once_and_bots_have_no_part_in_it(racers):
    race(*racers[:2], None, None)
    endings.announce()
    winner, loser = points(racers[:2])
    assert winner > 1500 > loser
    assert RatingChange.objects.count() == 2
    assert str(ratings.of(racers[0])) == f"{winner}?"


def test_races_with_only_bots_programs_or_friends_change_nothing(racers):
    race(racers[0], None)
    race(*racers, is_rated=False)
    assert not Rating.objects.exists()


def test_leaving_is_last_place(racers):
    race(*racers, leaver=0)
    leaver, first, second = points(racers)
    assert first > second > leaver


def test_a_void_takes_the_change_back_and_restoring_gives_it_again(racers):
    race(*racers)
    after_one = points(racers)
    second = race(*reversed(racers))
    after_two = points(racers)
    for _twice in range(2):
        revisions.void(second, "a script")
    assert points(racers) == after_one != after_two
    assert [value for _at, value in ratings.history(racers[0])] == after_one[:1]
    revisions.restore(second)
    assert points(racers) == after_two


def test_the_board_the_profile_and_the_api_show_the_same_rating(racers, client):
    match = race(*racers)
    race(*racers)
    best = points(racers)[0]
    rows = client.get("/api/v1/ratings/").json()["results"]
    assert rows[0] == {"name": "ann", "rating": best, "provisional": True, "races": 2}
    assert client.get("/api/v1/players/ANN/rating/").json()["history"][-1]["rating"] == best
    for page in ("/ratings/", "/players/ann/"):
        assert str(best) in client.get(page).text
    client.force_login(racers[0])
    change = RatingChange.objects.get(match=match, player=racers[0])
    assert f">{change}<" in client.get(f"/matches/{match.id}/result/").text


def order_recovered(races_each, seed=1, players=100):
    """Spearman's correlation of rating and true skill. A race's luck is as wide as the skills."""
    random = Random(seed)
    skill = sorted(random.gauss(0, 1) for _ in range(players))
    rated = [ratings.Skill()] * players
    for _ in range(races_each * players // 5):
        table = random.sample(range(players), random.randint(2, 8))
        table.sort(key=lambda each: -random.gauss(skill[each], 1))
        after = ratings.after_race([rated[each] for each in table], range(len(table)))
        for each, new in zip(table, after, strict=True):
            rated[each] = new
    return correlation(range(players), sorted(range(players), key=lambda each: rated[each].mu))


def test_ratings_recover_the_order_of_players_of_known_skill():
    assert order_recovered(10) > 0.85
    assert order_recovered(40) > 0.95


def gains(skills, places):
    after = ratings.after_race(skills, places)
    return [new.mu - old.mu for old, new in zip(skills, after, strict=True)]


def random_places(random):
    return random.choices([1, 2, 3, 4, ratings.LAST], k=random.randint(2, 8))


def test_among_equals_a_better_place_earns_more_and_ties_earn_alike():
    random = Random(1)
    for places in [[1, 2, 2, 2, 5, 6], *(random_places(random) for _ in range(200))]:
        skill = ratings.Skill(random.uniform(500, 2500), random.uniform(20, 400))
        earned = zip(places, gains([skill] * len(places), places), strict=True)
        for (place, gain), (other_place, other_gain) in permutations(earned, 2):
            if place == other_place:
                assert gain == pytest.approx(other_gain, abs=1e-6), places
            else:
                assert (place < other_place) == (gain > other_gain), places


def test_leaving_never_gains():
    random = Random(2)
    for _ in range(200):
        places = [*random_places(random)[1:], ratings.LAST]
        skills = [ratings.Skill(random.uniform(500, 2500), random.uniform(20, 400)) for _ in places]
        for place, gain in zip(places, gains(skills, places), strict=True):
            assert place != ratings.LAST or gain <= 0, (skills, places)


def rated(*lineup, time_ms=5000, **more):
    return finish(*lineup, game="race", is_rated=True, time_ms=time_ms, effort_ms=2000, **more)


@pytest.mark.parametrize("opponent", [lambda _: "ben", lambda number: guest(f"g{number}").username])
def test_the_same_opponent_or_any_guests_soon_stop_raising_a_rating(racers, opponent):
    ann, _ben, cat = racers
    earned = []
    for number in range(8):
        beaten = Player.objects.get(username=opponent(number))
        rated(ann, beaten)
        earned += points([ann])
        if beaten.is_guest and number % 2:
            beaten.delete()
    assert sorted(set(earned)) == earned[: ratings.MOST_MEETINGS]
    rated(ann, cat)
    assert points([ann]) > earned[-1:]


def test_an_opponent_counts_again_after_a_week(racers):
    for _ in range(ratings.MOST_MEETINGS):
        rated(*racers, at=timezone.now() - timedelta(days=8))
    assert rated(*racers).rating_changes.count() == 3


def test_a_held_run_has_no_part_in_the_ratings_until_it_is_accepted(racers):
    match = rated(*racers, time_ms=1399)  # the others take a millisecond or two longer
    held, second, third = points(racers)
    assert second > held == 1500 > third
    reviews.accept(match.seats.get(index=0))
    assert sorted(points(racers), reverse=True) == points(racers)
    assert [ratings.of(each).races for each in racers] == [1, 1, 1]
