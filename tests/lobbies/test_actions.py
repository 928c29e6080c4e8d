import pytest

from games.accounts import relationships
from games.models import Match, Player, TileSet
from lobbies import account_changes
from lobbies.lobby import actions
from lobbies.models import Lobby
from lobbies.tables.errors import BadSettingError, NotAllowedError
from tests.lobbies.tables import lobby_of, refusal, seated, told


def test_a_fifth_player_finds_classic_full(cast):
    lobby = lobby_of(cast, "ann ben cat dan", game="classic")
    assert refusal(actions.join, lobby, cast["eve"], ready=True) == "full"
    assert refusal(actions.add_bots, lobby, cast["ann"]) == "full"


def test_a_person_takes_a_bots_seat_in_a_full_lobby(cast):
    lobby = lobby_of(cast, "ann", game="classic")
    actions.add_bots(lobby, cast["ann"], 3)
    actions.join(lobby, cast["ben"], ready=True)
    assert seated(lobby) == ["ann", "bot", "bot", "ben"]


def test_joining_twice_keeps_one_seat(cast):
    assert seated(lobby_of(cast, "ann ben ben")) == ["ann", "ben"]


def test_a_match_needs_enough_players_and_all_of_them_ready(cast):
    lobby = lobby_of(cast, "ann ben cat", ready=False, game="classic")
    assert refusal(actions.start, lobby, cast["ann"]) == "too_few"
    actions.add_bots(lobby, cast["ann"])
    actions.set_ready(lobby, cast["ben"], True)
    assert refusal(actions.start, lobby, cast["ann"]) == "not_ready"
    actions.set_ready(lobby, cast["cat"], True)
    match = actions.start(lobby, cast["ann"])
    assert [seat["name"] for seat in match.roster()] == ["ann", "ben", "cat", "Bot Dot"]
    assert refusal(actions.start, lobby, cast["ann"]) == "running"


def test_somebody_who_sits_down_during_a_match_does_not_hold_up_the_next(cast):
    lobby = lobby_of(cast, "ann")
    actions.start(lobby, cast["ann"])
    actions.join(lobby, cast["ben"], ready=False)
    Match.objects.update(status="won")
    assert [seat["name"] for seat in actions.start(lobby, cast["ann"]).roster()] == ["ann", "ben"]


def test_a_rematch_seats_the_same_people_in_a_new_deal(cast):
    lobby = lobby_of(cast, "ann ben")
    first = actions.start(lobby, cast["ann"])
    Match.objects.update(status="lost")
    second = actions.start(lobby, cast["ann"])
    assert second.roster() == first.roster()
    assert second.setup != first.setup
    assert Lobby.objects.get().match == second


def test_when_the_host_leaves_the_next_person_has_all_powers(cast):
    lobby = lobby_of(cast, "ann")
    actions.add_bots(lobby, cast["ann"])
    actions.join(lobby, cast["ben"], ready=False)
    with pytest.raises(NotAllowedError):
        actions.start(lobby, cast["ben"])
    actions.leave(lobby, cast["ann"])
    assert told(cast["ben"]) == [f"You are the host of lobby {lobby.code} now."]
    assert actions.start(lobby, cast["ben"]).with_bots


def test_an_emptied_lobby_is_unlisted_and_goes_to_whoever_joins_next(cast):
    lobby = lobby_of(cast, "ann")
    actions.leave(lobby, cast["ann"])
    assert not Lobby.objects.listed()
    actions.join(lobby, cast["ben"], ready=False)
    assert Lobby.objects.listed().get().host == cast["ben"]


@pytest.mark.parametrize(("private", "may_return"), [(False, False), (True, True)])
def test_a_removed_player_returns_only_to_a_private_lobby(cast, private, may_return):
    lobby = lobby_of(cast, "ann ben", private=private)
    actions.remove(lobby, cast["ann"], lobby.seats.last().pk)
    assert seated(lobby) == ["ann"]
    assert told(cast["ben"]) == [f"The host has removed you from lobby {lobby.code}."]
    if may_return:
        actions.join(lobby, cast["ben"], ready=True)
        assert seated(lobby) == ["ann", "ben"]
    else:
        assert refusal(actions.join, lobby, cast["ben"], ready=True) == "removed"


def test_a_host_cannot_reach_into_another_lobby(cast):
    mine, theirs = lobby_of(cast, "ann"), lobby_of(cast, "ben cat")
    for action in (actions.remove, actions.hand_over):
        assert refusal(action, mine, cast["ann"], theirs.seats.last().pk) == "no_such_seat"


def test_changing_the_game_lets_go_of_settings_that_no_longer_fit(cast):
    lobby = lobby_of(cast, "ann", game="tabletop", level=9, private=True, clock_seconds=None)
    actions.configure(lobby, cast["ann"], {"game": "race"})
    lobby.refresh_from_db()
    assert (lobby.level, lobby.tile_set, lobby.clock_seconds) == (None, None, 180)
    assert lobby.layout is None  # a race is on a fresh maze


@pytest.mark.parametrize(
    "options",
    [{"level": 3}, {"variations": {"stack": "short"}}, {"game": "classic"}],
    ids=str,
)
def test_a_setting_that_does_not_fit_is_refused_and_changes_nothing(cast, options):
    lobby = lobby_of(cast, "ann ben cat dan eve")
    before = Lobby.objects.values().get()
    with pytest.raises(BadSettingError) as caught:
        actions.configure(lobby, cast["ann"], options)
    assert [caught.value.code] == list(options)
    assert Lobby.objects.values().get() == before


def test_a_tile_set_of_another_ruleset_is_refused(cast):
    with pytest.raises(BadSettingError):
        lobby_of(cast, "ann", tile_set=TileSet.objects.get(slug="classic"))


def test_going_public_and_private_leaves_the_clock_alone(cast):
    lobby = lobby_of(cast, "ann", private=True, clock_seconds=600)
    assert not Lobby.objects.listed()
    actions.configure(lobby, cast["ann"], {"private": False})
    assert Lobby.objects.listed().get().clock_seconds == 600
    actions.configure(lobby, cast["ann"], {"private": True})
    assert Lobby.objects.get().clock_seconds == 600


def test_a_race_has_no_clock_to_set(cast):
    with pytest.raises(BadSettingError):
        lobby_of(cast, "ann", game="race", clock_seconds=600)


def test_a_quick_start_brings_as_many_bots_as_the_game_needs(cast):
    def bots(**options):
        return actions.quick_start(cast["ann"], options, 0).seats.filter(is_bot=True).count()

    assert [bots(game="mall"), bots(game="classic"), bots(game="tabletop", level=9)] == [0, 3, 2]


def test_a_removal_survives_a_login_until_the_host_undoes_it(cast):
    lobby, guest = lobby_of(cast, "ann"), Player.objects.create_guest()
    actions.join(lobby, guest, ready=True)
    actions.remove(lobby, cast["ann"], lobby.seats.last().pk)
    account_changes.move_seats(guest, cast["ben"])
    assert refusal(actions.join, lobby, cast["ben"], ready=True) == "removed"
    actions.let_back_in(lobby, cast["ann"], cast["ben"].pk)
    actions.join(lobby, cast["ben"], ready=True)
    assert seated(lobby) == ["ann", "ben"]


@pytest.mark.parametrize(("blocker", "blocked"), [("ann", "ben"), ("ben", "ann"), ("ben", "cat")])
def test_a_block_parts_two_in_a_public_lobby_and_throws_out_only_for_the_host(
    cast, blocker, blocked
):
    public, private = (lobby_of(cast, "ann ben cat", private=each) for each in (False, True))
    relationships.block(cast[blocker], cast[blocked])
    assert (seated(public), seated(private)) == (["ann", "cat"], ["ann", "ben", "cat"])
    assert refusal(actions.join, public, cast["ben"], ready=True) == "unavailable"
