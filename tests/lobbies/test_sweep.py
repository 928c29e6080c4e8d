from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games import kinds
from games.matches import dealing
from games.models import Match, MazeLayout, Player, Standing
from lobbies.lobby import actions
from lobbies.models import ChatLine, Lobby, LobbySeat, Presence, Worker, topics
from lobbies.upkeep import sweep, tidying
from tests.support.results import finish


def ago(**span):
    return timezone.now() - timedelta(**span)


def age_matches(**span):
    shift = timedelta(**span)
    Match.objects.update(created_at=F("created_at") - shift, sweep_at=F("sweep_at") - shift)


def seen(topic, player, **span):
    """On a worker whose lease ended this long ago. A negative span is one that still holds."""
    worker = Worker.objects.create(id=str(Worker.objects.count()), until=ago(**span))
    Presence.objects.create(topic=topic, player=player, worker=worker)


def ending(match):
    sweep.sweep()
    match.refresh_from_db()
    return match.status, match.ending


def test_a_match_whose_time_ran_out_with_nobody_there_is_abandoned_once(cast):
    match = actions.quick_start(cast["ann"], {"game": "classic"}, 0)
    age_matches(seconds=170)
    assert ending(match) == ("playing", "")
    age_matches(seconds=20)
    assert ending(match) == ending(match) == ("abandoned", "deserted")
    assert (match.time_ms, match.events.count()) == (180_000, 2)


def test_a_maze_is_abandoned_ten_minutes_after_its_player_was_last_seen(cast):
    match = dealing.start_alone(kinds.MAZE, cast["ann"], MazeLayout.objects.get().current)
    age_matches(minutes=30)
    seen(topics.match(match.id), cast["ann"], minutes=1)
    Presence.objects.update(left_at=ago(minutes=9))
    assert ending(match) == ("playing", "")
    age_matches(minutes=2)
    Presence.objects.update(left_at=ago(minutes=11))
    assert (*ending(match), match.is_void) == ("abandoned", "deserted", False)


def test_those_ten_minutes_begin_when_a_site_that_was_down_is_up_again(cast):
    match = dealing.start_alone(kinds.MAZE, cast["ann"], MazeLayout.objects.get().current)
    age_matches(minutes=30)
    seen(topics.match(match.id), cast["ann"], minutes=25)
    assert ending(match) == ("playing", "")
    age_matches(minutes=11)
    Presence.objects.update(left_at=ago(minutes=11))
    assert (*ending(match), match.is_void) == ("abandoned", "deserted", True)


def test_the_sweep_leaves_a_match_to_its_room_while_somebody_is_there(cast):
    match = actions.quick_start(cast["ann"], {"game": "mall"}, 0)
    age_matches(minutes=30)
    seen(topics.match(match.id), cast["ann"], seconds=-5)
    assert ending(match) == ("playing", "")


def host_after_sweep(cast, *, host_seen_s, waited_s):
    lobby = actions.create(cast["ann"], {"game": "mall"})
    for name in ("ben", "cat"):
        actions.join(lobby, cast[name], ready=False)
    LobbySeat.objects.update(taken_at=ago(seconds=waited_s))
    seen(lobby.topic, cast["ben"], seconds=60)
    seen(lobby.topic, cast["cat"], seconds=-5)
    if host_seen_s is not None:
        seen(lobby.topic, cast["ann"], seconds=host_seen_s)
    sweep.sweep()
    return Lobby.objects.get(pk=lobby.pk).host.username


def test_an_absent_host_is_replaced_by_the_next_player_who_is_there(cast):
    assert host_after_sweep(cast, host_seen_s=25, waited_s=25) == "cat"


def test_a_host_stays_through_a_reload_or_while_sharing_the_link_or_as_a_program(cast):
    assert host_after_sweep(cast, host_seen_s=5, waited_s=25) == "ann"
    assert host_after_sweep(cast, host_seen_s=90, waited_s=5) == "ann"
    assert host_after_sweep(cast, host_seen_s=None, waited_s=90) == "ann"


def test_a_program_stays_the_host_between_its_matches(cast):
    lobby = actions.create(cast["ann"], {"game": "mall"})
    actions.join(lobby, cast["ben"], ready=True)
    match = actions.start(lobby, cast["ann"], by_token=True)
    Match.objects.update(status="won")
    LobbySeat.objects.update(taken_at=ago(minutes=5))
    seen(topics.match(match.id), cast["ann"], minutes=1)
    seen(topics.match(match.id), cast["ben"], seconds=-5)
    sweep.sweep()
    assert Lobby.objects.get().host == cast["ann"]


def test_tidying_drops_the_boards_of_past_days_and_keeps_those_that_have_winners(cast, monkeypatch):
    finish(cast["ann"])

    def periods():
        return {key.split()[-1] for key in Standing.objects.values_list("period", flat=True)}

    assert periods() == {"today", "week", "month", "all"}
    later = ago(days=-32)
    monkeypatch.setattr(timezone, "now", lambda: later)
    tidying.delete_stale_rows()
    assert periods() == {"week", "month", "all"}


def test_tidying_deletes_only_what_nobody_will_come_back_to(cast):
    _idle, active, new = (Player.objects.create_guest() for _ in range(3))
    dealing.start_alone(kinds.MAZE, active, MazeLayout.objects.get().current)
    Player.objects.exclude(pk=new.pk).update(date_joined=ago(days=40))
    empty, attended = (actions.create(cast["ann"], {"game": "mall"}) for _ in range(2))
    Lobby.objects.update(changed_at=ago(days=2))
    seen(attended.topic, cast["ann"], seconds=-5)
    ChatLine.objects.create(topic=empty.topic, author=new, text="hi", written_at=ago(days=2))
    tidying.delete_stale_rows()
    assert set(Player.objects.all()) == {active, new, *cast.values()}
    assert list(Lobby.objects.all()) == [attended]
    assert not ChatLine.objects.exists()
