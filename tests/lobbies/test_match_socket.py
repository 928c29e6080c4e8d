"""The match socket, on a real server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import Socket
from tests.support.play import play_to_the_end, shortest_way
from tests.support.services import wait_until


def start_maze(player):
    return player.post("matches/", game="maze")["id"]


def seated(site, count, **options):
    """A match that has started, with its players and their sockets."""
    host, *others = players = [site.sign_up() for _ in range(count)]
    match_id = host.start_match(others, **options)
    sockets = [player.socket(match_id) for player in players]
    for socket in sockets:
        socket.wait_for_start()
    return match_id, players, sockets


def test_a_maze_is_won_over_the_socket_and_its_log_is_what_was_sent(site):
    player = site.sign_up()
    match_id = start_maze(player)
    with player.socket(match_id) as socket:
        state = socket.first["state"]
        assert (socket.first["type"], socket.first["seat"]) == ("snapshot", 0)
        assert (state["status"], state["steps"]) == ("playing", 0)
        for action in shortest_way(state):
            assert socket.ask("act", action=action)["kind"] == "moved"
        assert socket.snapshot()["state"]["status"] == "won"
    match = player.get(f"matches/{match_id}/")
    assert match["status"] == "won"
    assert match["players"][0]["steps"] == state["par"]
    assert player.get(f"matches/{match_id}/events/")["results"][1:] == socket.events()


def test_a_resent_command_gets_its_event_again_even_on_a_new_socket(site):
    player = site.sign_up()
    match_id = start_maze(player)
    with player.socket(match_id) as socket:
        action = shortest_way(socket.first["state"])[0]
        event = socket.ask("act", id="once", action=action)
        assert socket.ask("act", id="once", action=action) == event
    with player.socket(match_id) as socket:
        assert socket.ask("act", id="once", action=action) == event
        assert socket.snapshot()["state"]["steps"] == 1


def test_commands_are_answered_in_the_order_sent(site):
    player = site.sign_up()
    with player.socket(start_maze(player)) as socket:
        ids = []
        for action in shortest_way(socket.first["state"]):
            ids += [socket.send("act", action=action), socket.send("act", action="vortex")]
        assert [socket.receive()["id"] for _ in ids] == ids


@pytest.mark.parametrize(
    "frame",
    [
        "{",
        "[]",
        "null",
        b"\x00\xff",
        "[" * 4000,
        '{"type": "dance"}',
        '{"type": "act", "action": "north"}',
        '{"type": "act", "id": "%s", "action": "north"}' % ("x" * 37),
        '{"type": "act", "id": "a", "action": "north", "from": [1]}',
        '{"type": "act", "id": "a", "action": "north", "from": [1e999, 1]}',
        '{"type": "chat", "id": "a", "text": "\\ud800"}',
        '{"type": "chat", "id": "a", "text": " \\u0000 "}',
    ],
    ids=lambda frame: repr(frame)[:60],
)
def test_a_malformed_frame_is_rejected_and_the_socket_lives_on(site, frame):
    player = site.sign_up()
    with player.socket(start_maze(player)) as socket:
        socket.connection.send(frame)
        answer = socket.receive()
        assert (answer["type"], answer["code"]) == ("rejected", "malformed")
        assert socket.snapshot()["seq"] == socket.first["seq"]


def test_a_new_run_abandons_the_last_and_its_socket_is_told(site):
    player = site.sign_up()
    first = start_maze(player)
    with player.socket(first) as socket:
        start_maze(player)
        assert socket.expect(kind="left")["changes"][-1]["status"] == "abandoned"
        assert socket.ask("act", action="north")["code"] == "not_playing"
    assert player.get(f"matches/{first}/")["status"] == "abandoned"


def test_the_maze_clock_starts_when_anybody_first_sees_the_start(site):
    player = site.sign_up()
    match_id = start_maze(player)
    assert site.state(match_id).started_at is None
    assert str(list(site.state(match_id).setup.start)) not in json.dumps(
        player.get(f"matches/{match_id}/")
    )
    with site.anonymous().socket(match_id):
        assert site.state(match_id).started_at is not None


def test_a_spectator_sees_every_move_but_makes_none(site):
    player = site.sign_up()
    match_id = start_maze(player)
    with player.socket(match_id) as socket, site.sign_up().socket(match_id) as watcher:
        action = shortest_way(socket.first["state"])[0]
        assert watcher.first["seat"] is None
        assert watcher.ask("act", action=action)["code"] == "not_your_action"
        assert socket.ask("act", action=action) == watcher.expect(type="event")


@pytest.mark.parametrize("path", ["/ws/matches/nosuchmatch/", "/ws/lobbies/NOSUCH/", "/ws/other"])
def test_a_socket_to_nowhere_is_refused(site, path):
    with pytest.raises(InvalidStatus):
        site.anonymous().open(path)


def test_a_flood_is_refused_and_then_closed(site):
    player = site.sign_up()
    with player.socket(start_maze(player)) as socket:

        def flood():
            # One at a time: a client still writing when it is cut off may lose the close frame.
            for _ in range(10_000):
                socket.send("heartbeat")
                socket.receive()

        with pytest.raises(ConnectionClosed) as closed:
            flood()
    assert closed.value.rcvd.code == 4429
    assert any(frame["type"] == "rejected" for frame in socket.frames)


def test_a_huge_frame_closes_the_socket(site):
    player = site.sign_up()
    with player.socket(start_maze(player)) as socket:
        socket.send("chat", text="x" * 100_000)
        with pytest.raises(ConnectionClosed):
            socket.receive()


def test_no_frame_or_answer_gives_away_the_stack_or_the_seed(site):
    match_id, [player], [socket] = seated(site, 1, game="mall")
    [(setup,)] = site.query("SELECT setup FROM games_match WHERE id = %s", match_id)
    with socket:
        routes = [player.get(f"matches/{match_id}/{end}") for end in ("", "events/")]
        shown = json.dumps([socket.frames, routes])
    assert str(json.loads(setup)["seed"]) not in shown
    assert not [tile.id for tile in site.state(match_id).stack if f'"id": "{tile.id}"' in shown]


def test_silence_holds_in_the_match_and_its_lobby_and_spectators_talk_past_the_players(site):
    host, friend, watcher = (site.sign_up() for _ in range(3))
    code = host.post("lobbies/", game="mall")["code"]
    friend.post(f"lobbies/{code}/join/")
    match_id = host.post(f"lobbies/{code}/start/")["match"]
    with (
        host.socket(match_id) as playing,
        host.open(f"/ws/lobbies/{code}/") as playing_in_lobby,
        watcher.socket(match_id) as watching,
        watcher.open(f"/ws/lobbies/{code}/") as watching_in_lobby,
    ):
        playing.wait_for_start()
        for player, spectator in ((playing, watching), (playing_in_lobby, watching_in_lobby)):
            assert spectator.ask("chat", text="go north")["spectator"] is True
            assert player.ask("chat", text="psst")["code"] == "silence"
            assert not [frame for frame in player.frames if frame["type"] == "chat"]
    with host.socket(match_id) as again, host.open(f"/ws/lobbies/{code}/") as lobby_again:
        for socket in (again, lobby_again):
            socket.ask("chat", text="psst")
            assert not [frame for frame in socket.frames if frame["type"] == "chat"]


def test_chat_reaches_a_stranger_until_somebody_is_removed_and_never_a_lapsed_login(site):
    host, removed = site.sign_up(), site.sign_up()
    lobby = f"lobbies/{host.post('lobbies/', game='race')['code']}/"
    seat = removed.post(f"{lobby}join/")["seats"][-1]["id"]
    cookie = {"Cookie": "sessionid=ofabannedplayer", "Origin": site.url}
    with (
        host.open(f"/ws/{lobby}") as speaker,
        site.anonymous().open(f"/ws/{lobby}") as stranger,
        Socket(f"{site.socket_url}/ws/{lobby}", additional_headers=cookie) as lapsed,
    ):

        def heard(listener):
            listener.ask("chat", text="is that all?")
            return [frame["text"] for frame in listener.frames if frame["type"] == "chat"]

        assert heard(stranger) == heard(lapsed) == []
        speaker.ask("chat", text="before")
        host.http.delete(f"{lobby}seats/{seat}/")
        speaker.ask("chat", text="after")
        assert (heard(stranger), heard(lapsed)) == (["before"], [])


def test_bots_finish_a_race_that_its_people_have_finished_and_left(site):
    host = site.sign_up()
    match_id = host.start_match(bots=1, game="race", bot_pace="fast", difficulty="hard")
    with host.socket(match_id) as socket:
        for direction in shortest_way(socket.wait_for_start()["state"]):
            socket.ask("act", action=direction)
    wait_until(lambda: host.get(f"matches/{match_id}/")["status"] == "won")
    assert [each["status"] for each in host.get(f"matches/{match_id}/")["players"]] == ["won"] * 2


def test_a_chat_line_that_is_resent_after_a_reconnect_is_posted_once(site):
    host, friend = site.sign_up(), site.sign_up()
    path = f"/ws/lobbies/{host.post('lobbies/', game='mall')['code']}/"
    with friend.open(path) as listener:
        listener.ask("chat", text="ready?")
        answers = []
        for text in ("hello", "hello", "bye"):
            with host.open(path) as speaker:
                answers.append(speaker.ask("chat", id="c\0", text=text))
        assert answers[0] == answers[1]
        assert [listener.expect(type="chat")["text"] for _ in range(2)] == ["hello", "bye"]


def test_a_line_that_is_resent_after_silence_has_fallen_is_not_refused(site):
    host = site.sign_up()
    code = host.post("lobbies/", game="mall")["code"]
    with host.open(f"/ws/lobbies/{code}/") as lobby:
        line = lobby.ask("chat", id="c", text="good luck")
        with host.socket(host.post(f"lobbies/{code}/start/")["match"]) as playing:
            playing.wait_for_start()
            assert lobby.ask("chat", id="c", text="good luck") == line
            assert lobby.ask("chat", text="good luck")["code"] == "silence"


def test_eight_players_complete_a_mall_match(site):
    match_id, players, sockets = seated(site, 8, game="mall", private=True, clock_seconds=None)
    state = play_to_the_end(site, match_id, sockets)
    assert state.status == "won"
    for socket in sockets:
        assert socket.snapshot()["state"]["status"] == "won"
        assert socket.events()[-50:] == sockets[0].events()[-50:]
    assert sockets[0].ask("chat", text="well played")["type"] == "chat"
    assert sockets[7].expect(type="chat")["name"] == players[0].name
    for socket in sockets:
        socket.close()


def test_three_players_complete_a_race_with_places_by_time(site):
    match_id, players, sockets = seated(site, 3, game="race")
    for socket in (sockets[2], sockets[0], sockets[1]):
        with socket:
            for action in shortest_way(socket.first["state"]):
                assert socket.ask("act", action=action)["type"] == "event"
    match = players[0].get(f"matches/{match_id}/")
    assert (match["status"], [seat["place"] for seat in match["players"]]) == ("won", [2, 3, 1])


def test_time_running_out_is_a_loss_with_somebody_there_and_abandonment_with_nobody(site):
    player = site.sign_up()
    unattended, attended = (
        player.start_match(game="mall", private=True, clock_seconds=5) for _ in range(2)
    )
    with player.socket(attended) as socket:
        ended = socket.expect(kind="ended")
    assert ended["at"] == 8000
    assert ended["changes"] == [{"type": "ended", "status": "lost", "ending": "out_of_time"}]
    wait_until(lambda: player.get(f"matches/{unattended}/")["status"] == "abandoned")


def test_a_bot_covers_for_an_absent_player_and_hands_the_seat_back(site):
    host, friend = site.sign_up(), site.sign_up()
    match_id = host.start_match([friend], game="mall")
    with host.socket(match_id) as socket:
        covered = socket.expect(kind="cover_changed", timeout=60)
        assert covered["changes"][0]["covered"] == [1]
        assert covered["at"] >= 20_000
        assert socket.expect(type="event", seat=1)["id"].startswith("bot-")
        with friend.socket(match_id) as returned, friend.socket(match_id) as second_tab:
            assert (returned.first["seat"], second_tab.first["seat"]) == (1, 1)
            assert returned.first["state"]["covered"] == []
    assert site.state(match_id).was_covered


def test_whoever_returns_after_time_ran_out_finds_the_match_abandoned(site):
    player = site.sign_up()
    match_id = player.start_match(game="mall")
    site.shell(  # as after an early flip, the sweep does not expect the end yet
        f"import datetime; match = Match.objects.get(pk={match_id!r});"
        "match.created_at -= datetime.timedelta(minutes=4); match.save()"
    )
    with player.socket(match_id) as socket:
        assert socket.first["state"]["status"] == "abandoned"


def test_a_finished_private_match_keeps_its_chat_and_its_rematch_from_strangers(site):
    host, stranger = site.sign_up(), site.sign_up()
    lobby = f"lobbies/{host.post('lobbies/', game='mall', private=True)['code']}/"
    match_id = host.post(f"{lobby}start/")["match"]
    with host.socket(match_id) as playing, stranger.socket(match_id) as invited:
        playing.wait_for_start()
        playing.ask("leave")
        assert (host.get(lobby)["match"], host.get(lobby)["last_match"]) == (None, match_id)
        with stranger.socket(match_id) as late:
            assert late.ask("chat", text="hello")["code"] == "not_your_action"
            playing.ask("chat", text="again?")
            rematch = host.post(f"{lobby}start/")["match"]
            assert invited.expect(type="next_match")["match"] == rematch
            late.snapshot()
            assert {frame["type"] for frame in late.frames} == {"snapshot", "rejected"}
