import pytest

from games.matches import dealing, log
from games.models import Player
from lobbies import account_changes
from lobbies.lobby import actions
from lobbies.models import Lobby
from lobbies.tables import leaving, series
from lobbies.tables.errors import BadSettingError
from tests.lobbies.tables import connect, lineup, lobby_of, refusal, run_out, seated, told


def played(cast, names, **options):
    lobby = lobby_of(cast, names, **options)
    match = actions.start(lobby, cast["ann"])
    connect(match, *(cast[name] for name in names.split()))
    return lobby, run_out(match)


@pytest.mark.parametrize(
    ("game", "expected"), [("mall", "ann ben dan"), ("classic", "ann ben dan bot")]
)
def test_a_rematch_drops_who_has_gone_and_a_bot_fills_a_seat_that_is_needed(cast, game, expected):
    lobby, match = played(cast, "ann ben cat dan", game=game)
    connect(match, cast["cat"], here=False)
    assert lineup(actions.start(lobby, cast["ann"])) == expected.split()
    assert "played on without you" in told(cast["cat"])[0]


def test_a_program_keeps_its_seat_between_matches_with_no_socket(cast):
    lobby, match = played(cast, "ann ben")
    match.seats.filter(player=cast["ben"]).update(by_token=True)
    connect(match, cast["ben"], here=False)
    assert lineup(actions.start(lobby, cast["ann"])) == ["ann", "ben"]


def test_a_watcher_at_a_full_table_gets_the_first_seat_that_is_freed(cast):
    lobby, match = played(cast, "ann ben cat dan", game="classic")
    for name in ("eve", "fin", "eve"):
        actions.join(lobby, cast[name], ready=False, or_wait=True)
    connect(match, cast["ben"], here=False)
    assert lineup(actions.start(lobby, cast["ann"])) == ["ann", "cat", "dan", "eve"]
    assert list(lobby.waiting.all()) == [cast["fin"]]


def test_a_second_press_gives_the_match_that_the_first_started(cast):
    lobby, last = played(cast, "ann", game="tabletop")
    first = actions.start_after(lobby, cast["ann"], last.id, {"level": 2})
    assert first.level == 2
    assert actions.start_after(lobby, cast["ann"], last.id, {"level": 2}) == first
    run_out(first)
    assert actions.start_after(lobby, cast["ann"], last.id, {}) == first


@pytest.mark.parametrize("game", ["race", "mall", "tabletop"])
@pytest.mark.parametrize("where", ["match", "lobby"])
def test_leaving_means_leaving_both_the_match_and_the_table(cast, game, where):
    lobby = lobby_of(cast, "ann ben cat", game=game)
    match = actions.start(lobby, cast["ann"])
    for _twice in range(2):
        if where == "match":
            leaving.leave(match, cast["ann"])
            actions.leave_with_match(match.id, cast["ann"])
        else:
            actions.leave(lobby, cast["ann"])
    assert seated(lobby) == ["ben", "cat"]
    assert Lobby.objects.get().host == cast["ben"]
    assert [each.kind for each in log.load(match).recent] == ["left"]
    assert run_out(match).seats.first().status == "abandoned"


def test_whoever_is_alone_with_bots_keeps_the_lobby_after_leaving_its_match(cast):
    match = actions.quick_start(cast["ann"], {"game": "classic"}, 3)
    leaving.leave(match, cast["ann"])
    actions.leave_with_match(match.id, cast["ann"])
    assert actions.start(Lobby.objects.get(), cast["ann"]) != match


@pytest.mark.parametrize(("game", "dealt"), [("mall", "stack"), ("race", "layout")])
def test_a_deal_is_played_again_once_and_unranked(cast, game, dealt):
    _lobby, first = played(cast, "ann ben", game=game)
    lobby = lobby_of(cast, "cat dan", game=game, deal=first)
    again = run_out(actions.start(lobby, cast["cat"]))
    third = actions.start(lobby, cast["cat"])
    deals = [getattr(dealing.setup_of(match), dealt) for match in (first, again, third)]
    assert deals[0] == deals[1] != deals[2]
    assert (again.unranked, third.unranked) == ("seen", "")


def test_only_a_finished_match_of_the_same_game_can_be_repeated(cast):
    _lobby, over = played(cast, "ann")
    running = actions.quick_start(cast["ben"], {"game": "mall"}, 0)
    for options in ({"deal": running}, {"deal": over, "game": "race"}):
        with pytest.raises(BadSettingError):
            lobby_of(cast, "cat", **options)


def test_twists_are_played_unranked_and_dropped_where_a_level_has_none(cast):
    lobby = lobby_of(cast, "ann", game="tabletop", level=8, variations={"twists": ["no_vortex"]})
    assert run_out(actions.start(lobby, cast["ann"])).unranked == "custom_rules"
    actions.configure(lobby, cast["ann"], {"game": "mall"})
    assert Lobby.objects.get().variations == {}


def test_a_table_keeps_the_score_of_its_finished_matches(cast):
    lobby, _match = played(cast, "ann")
    run_out(actions.start(lobby, cast["ann"]))
    actions.start(lobby, cast["ann"])
    assert series.of(lobby.played.values("match"))[:2] == (2, 0)


def test_guests_may_share_a_name_but_not_at_one_table(cast):
    annas = [Player.objects.create_guest() for _ in range(2)]
    for anna, name in zip(annas, ("Anna", "ANNA"), strict=True):
        anna.nickname = name
    Player.objects.bulk_update(annas, ["nickname"])
    here, there = lobby_of(cast, "ann"), lobby_of(cast, "ben")
    actions.join(here, annas[0], ready=True)
    assert refusal(actions.join, here, annas[1], ready=True) == "name_taken"
    actions.join(there, annas[1], ready=True)


def test_a_guest_who_logs_in_keeps_the_seat_and_the_hosting(cast):
    guest = Player.objects.create_guest()
    hosted, shared = actions.create(guest, {"game": "mall"}), lobby_of(cast, "ann ben")
    actions.join(shared, guest, ready=True)
    account_changes.move_seats(guest, cast["ben"])
    assert (seated(hosted), seated(shared)) == (["ben"], ["ann", "ben"])
    assert Lobby.objects.get(pk=hosted.pk).host == cast["ben"]


def test_a_deal_that_postgresql_could_not_look_up_is_refused_first(cast, client):
    client.force_login(cast["ann"])
    answer = client.post("/api/v1/lobbies/", {"game": "mall", "deal": "\0"}, "application/json")
    assert "Null characters" in answer.json()["fields"]["deal"][0]
