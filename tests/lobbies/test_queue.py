from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games import kinds
from games.accounts import relationships
from games.matches import log
from games.models import Match, Rating
from games.rules.commands import Signal
from games.rules.engine import EVERYBODY_HERE
from games.rules.magic_maze.hands import worth
from lobbies.live.handshake import admits
from lobbies.lobby import actions
from lobbies.models import QueueTicket, QuickMatch
from lobbies.queue import idlers, matchmaker, tickets
from lobbies.queue.grouping import WAIT_S, Waiter, next_table
from lobbies.social import activity
from lobbies.tables import leaving
from tests.lobbies.tables import connect, lineup, lobby_of, run_out, told


def enter(cast, names, game="classic", **options):
    for name in names.split():
        tickets.enter(cast[name], kinds.named(game), **options)
    matchmaker.seat_everybody()


def pass_time(seconds):
    """For those who keep their places."""
    gone_by = timedelta(seconds=seconds)
    QueueTicket.objects.update(since=F("since") - gone_by)
    Match.objects.update(created_at=F("created_at") - gone_by, starts_at=F("starts_at") - gone_by)
    QuickMatch.objects.update(check_at=F("check_at") - gone_by)
    idlers.replace(timezone.now())
    matchmaker.seat_everybody()


def tables():
    """People first, since a latecomer takes whichever bot's seat is best."""
    lineups = (lineup(match) for match in Match.objects.order_by("created_at"))
    return [" ".join(sorted(names, key=lambda name: name == "bot")) for names in lineups]


def started(cast, names, game="classic"):
    enter(cast, names, game)
    tickets.hurry(cast[names.split()[0]])
    pass_time(0)
    match = Match.objects.latest("created_at")
    connect(match, *(cast[name] for name in names.split()))
    return match


def test_a_full_table_starts_at_once_and_the_rest_wait(cast):
    enter(cast, "ann ben cat dan eve")
    assert tables() == ["ann ben cat dan"]
    assert tickets.standing(cast["dan"]).match == Match.objects.get().id
    eve = tickets.standing(cast["eve"])
    assert (eve.status, eve.match, eve.waiting) == ("waiting", None, 1)


def test_a_race_takes_eight_and_is_run_on_a_fresh_maze(cast):
    enter(cast, "ann ben cat dan eve fin gil", "race")
    assert not tables()
    enter(cast, "hue", "race")
    assert Match.objects.filter(is_fresh=True, is_rated=True).get().seats.count() == 8


def test_bots_fill_in_15_s_after_the_first_began_to_wait(cast):
    enter(cast, "ann", "mall")
    pass_time(10)
    enter(cast, "ben ann", "mall")
    assert not tables()
    assert 4000 < tickets.standing(cast["ben"]).starts_in_ms <= 5000
    pass_time(5)
    assert tables() == ["ann ben bot bot"]


def test_start_now_takes_along_whoever_waits_for_that_game(cast):
    enter(cast, "ann ben")
    enter(cast, "cat", "mall")
    tickets.hurry(cast["ben"])
    pass_time(0)
    assert tables() == ["ben ann bot bot"]


def test_a_lapsed_place_is_not_seated_and_can_be_had_back(cast):
    enter(cast, "ann ben cat")
    tickets.leave(cast["cat"])
    QueueTicket.objects.filter(player=cast["ben"]).update(kept_until=timezone.now())
    pass_time(WAIT_S)
    assert tables() == ["ann bot bot bot"]
    assert tickets.standing(cast["ben"]).status == "none"
    tickets.keep([cast["ben"].pk], tickets.KEPT_BY_ASKING)
    pass_time(0)
    assert tables() == ["ann ben bot bot"]


def test_a_second_tap_after_being_seated_keeps_the_seat(cast):
    enter(cast, "ann ben cat dan")
    pass_time(20)
    enter(cast, "dan")
    assert tickets.standing(cast["dan"]).match == Match.objects.get().id
    assert not Match.objects.get().departures.exists()
    enter(cast, "dan", "race")
    assert Match.objects.get().departures.get().is_walkout


def test_a_newcomer_takes_a_bots_seat_only_in_the_first_minute(cast):
    match = started(cast, "ann")
    pass_time(50)
    enter(cast, "ben")
    assert tables() == ["ann ben bot bot"]
    state, seat = log.load(match).state, match.seats.get(player=cast["ben"]).index
    assert state.people == [0, seat]
    assert worth(state.hands[seat]) == max(map(worth, state.hands[1:]))
    pass_time(11)
    enter(cast, "cat")
    assert tickets.standing(cast["cat"]).status == "waiting"


def test_nobody_is_sent_to_a_table_that_its_people_have_left(cast):
    connect(started(cast, "ann"), cast["ann"], here=False)
    enter(cast, "ben")
    assert tickets.standing(cast["ben"]).status == "waiting"


def test_a_race_is_joined_only_before_its_start(cast):
    started(cast, "ann", "race")
    pass_time(-30)  # so that the countdown outlasts a slow machine
    enter(cast, "ben", "race")
    pass_time(34)
    enter(cast, "cat", "race")
    assert tables() == ["ann ben bot bot"]


def test_those_who_have_blocked_each_other_never_meet(cast):
    relationships.block(cast["ben"], cast["ann"])
    enter(cast, "ann ben cat dan")
    assert not tables()
    pass_time(WAIT_S)
    assert tables() == ["ann cat dan bot", "ben bot bot bot"]


def test_a_table_plays_on_as_soon_as_all_who_are_there_have_chosen(cast):
    match = run_out(started(cast, "ann ben cat dan"))
    connect(match, cast["dan"], here=False)
    enter(cast, "ann ben", stays_after=match.quick)
    assert len(tables()) == 1
    connect(match, cast["cat"], here=False)
    pass_time(0)
    assert tables()[1:] == ["ann ben bot bot"]
    assert QuickMatch.objects.filter(series=match.id).count() == 2
    enter(cast, "cat", stays_after=match.quick)
    assert [sorted(each.split()) for each in tables()[1:]] == [["ann", "ben", "bot", "cat"]]


def test_who_never_acts_is_replaced_sooner_if_away_or_asked(cast):
    match = started(cast, "ann ben cat dan")
    log.advance(match, lambda fold: fold.engine.tick(fold.state, 0, EVERYBODY_HERE))
    connect(match, cast["ben"], here=False)
    pass_time(5)
    match.refresh_from_db()

    def ping(fold):
        tick = fold.engine.tick(fold.state, fold.now(), EVERYBODY_HERE)
        return tick or fold.engine.decide(fold.state, 0, Signal(2), fold.now())

    for command_id in (None, "bot-1"):
        fold = log.load(match)
        log.append([fold.propose(ping(fold), command_id)])
    pass_time(15)
    assert not match.departures.exists()
    pass_time(10)
    assert log.load(Match.objects.get()).state.bots == {1, 2}
    assert "You made no move" in told(cast["cat"])[0]
    pass_time(50)
    assert log.load(Match.objects.get()).state.bots == {1, 2, 3}


def test_the_third_walkout_in_an_hour_earns_a_wait(cast):
    for other in ("ben", "cat", "dan"):
        assert tickets.standing(cast["ann"]).status != "cooling_off"
        match = started(cast, f"ann {other}")
        pass_time(10)
        leaving.leave(match, cast["ann"])
        run_out(match)
        enter(cast, "ann")
    tickets.hurry(cast["ann"])
    pass_time(0)
    standing = tickets.standing(cast["ann"])
    assert standing.status == "cooling_off"
    assert 20_000 < standing.starts_in_ms <= 30_000


def test_leaving_bots_is_no_walkout(cast):
    match = started(cast, "ann")
    pass_time(10)
    leaving.leave(match, cast["ann"])
    assert not match.departures.get().is_walkout


def test_cancelling_as_the_table_fills_gives_the_seat_to_a_bot(cast):
    enter(cast, "ann ben cat dan", "mall")
    tickets.leave(cast["ann"])
    match = Match.objects.get()
    assert (log.load(match).state.bots, lineup(match)[0]) == ({0}, "bot")
    assert not match.departures.get().is_walkout
    assert run_out(match).seats.filter(player=cast["ann"]).count() == 0


def test_who_has_cancelled_is_not_sent_back_and_the_other_bots_seats_stay_open(cast):
    enter(cast, "ann ben")
    tickets.hurry(cast["ann"])
    pass_time(0)
    tickets.leave(cast["ann"])
    enter(cast, "ann cat dan")
    assert [sorted(each.split()) for each in tables()] == [["ben", "bot", "cat", "dan"]]


@pytest.mark.parametrize(("seconds", "rated"), [(-30, "ben cat"), (10, "ann ben cat")])
def test_leaving_a_race_is_free_until_it_begins(cast, seconds, rated):
    enter(cast, "ann ben cat", "race")
    tickets.hurry(cast["ann"])
    pass_time(0)
    pass_time(seconds)
    tickets.leave(cast["ann"])
    run_out(Match.objects.get())
    assert sorted(each.player.username for each in Rating.objects.all()) == rated.split()


def test_two_friends_who_press_race_5_s_apart_on_an_empty_site_meet(cast, client):
    for name in ("ann", "ben"):
        client.force_login(cast[name])
        page = client.post("/queue/", {"game": "race"}, follow=True)
        assert "If only bots come, this race is not rated." in page.text
        pass_time(5)
    pass_time(5)
    assert tables() == ["ann ben bot bot"]


def test_a_blocked_pair_do_not_see_each_other_wait_or_stay(cast):
    match = run_out(started(cast, "ann ben cat"))
    relationships.block(cast["ben"], cast["ann"])
    enter(cast, "ann ben", stays_after=match.quick)
    seen = {name: tickets.staying_with(cast[name], match.quick) for name in ("ann", "ben", "cat")}
    assert (seen["ann"], seen["ben"], len(seen["cat"])) == ([], [], 2)
    enter(cast, "ann ben cat", "race")
    assert [tickets.standing(cast[name]).waiting for name in ("ann", "ben", "cat")] == [2, 2, 3]


def test_a_stranger_on_another_page_is_still_at_the_table(cast, client):
    match = run_out(started(cast, "ann ben"))
    client.force_login(cast["ben"])
    for page in (f"/matches/{match.id}/replay/", f"/matches/{match.id}/people/", "/"):
        assert f'data-table="matches/{match.id}"' in client.get(page).text


def test_a_race_prefers_close_ratings(cast):
    for name in ("ben", "cat"):
        Rating.objects.create(player=cast[name], mu=2600)
    enter(cast, "ann ben cat dan eve fin gil hue ida", "race")
    assert not tables()
    pass_time(5)
    assert tables() == ["ann dan eve fin gil hue ida ben"]


def test_the_home_page_counts_connected_people_and_no_bots_or_programs(cast):
    match = started(cast, "ann ben cat")
    match.seats.filter(player=cast["ben"]).update(by_token=True)
    connect(match, cast["cat"], here=False)
    enter(cast, "dan eve", "race")
    now = activity.now()
    assert (now.playing, now.waiting, now.matches) == (1, 2, [match])


def test_the_api_gives_keeps_and_frees_a_place(cast, client):
    client.force_login(cast["ann"])
    ask = {"path": "/api/v1/queue/", "content_type": "application/json"}
    assert client.post(data={"game": "tabletop"}, **ask).status_code == 400
    answer = client.post(data={"game": "race"}, **ask).json()
    assert (answer["status"], answer["match"], answer["waiting"]) == ("waiting", None, 1)
    assert client.get(ask["path"]).json()["status"] == "waiting"
    assert client.delete(**ask).json()["status"] == "none"
    assert client.post(data={"game": "race", "start_now": True}, **ask).json()["match"]


@pytest.mark.parametrize("seats", [4, 8])
@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    people=st.lists(st.tuples(st.floats(0, 20), st.floats(300, 2700)), max_size=20),
    apart=st.sets(st.frozensets(st.integers(0, 19), min_size=2, max_size=2)),
)
def test_nobody_is_seated_twice_early_beside_a_foe_or_left_overdue(seats, people, apart):
    waiters = [Waiter(n, *person) for n, person in enumerate(sorted(people, reverse=True))]
    while table := next_table(waiters, seats, lambda a, b: frozenset((a, b)) not in apart):
        ids = {waiter.player for waiter in table}
        assert len(ids) == len(table) <= seats
        assert len(table) == seats or any(waiter.is_due for waiter in table)
        assert not any(pair <= ids for pair in apart)
        waiters = [waiter for waiter in waiters if waiter.player not in ids]
    assert not any(waiter.is_due for waiter in waiters)


def test_only_a_public_match_with_somebody_in_it_is_offered_to_watch(cast):
    public = actions.start(lobby_of(cast, "ann"), cast["ann"])
    private = actions.quick_start(cast["ben"], {"game": "mall"}, 0)
    actions.start(lobby_of(cast, "cat"), cast["cat"])
    connect(public, cast["ann"])
    connect(private, cast["ben"])
    assert activity.now().matches == [public]


def test_a_rated_racer_cannot_turn_into_a_program(cast):
    race = started(cast, "ann ben", "race")
    assert not admits(race, cast["ann"], by_token=True)
    assert admits(race, cast["cat"], by_token=True)
    assert not race.seats.filter(by_token=True)
