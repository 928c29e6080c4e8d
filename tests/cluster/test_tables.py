"""What people do to one table at the same moment, on two workers and each database."""

from functools import partial
from itertools import cycle

import pytest

from tests.cluster.cluster import at_once, on
from tests.cluster.test_crowds import tokens
from tests.support.client import Client
from tests.support.services import wait_until

TRIES = 4
# Or newcomers would be given the bots' seats at earlier tables, other tests' too.
CLOSE_QUICK_TABLES = "Match.objects.filter(quick__isnull=False).update(is_public=False)"


def crowd(cluster, count):
    pairs = zip(tokens(cluster.a, count), cycle(cluster.sites))
    return [Client(site, "", token) for token, site in pairs]


def statuses(*requests):
    return [answer.status_code for answer in at_once(*requests)]


@pytest.mark.parametrize("is_playing", [False, True])
def test_a_party_is_deleted_while_people_come_and_go(cluster, is_playing):
    host, *people = crowd(cluster, 9)
    for _ in range(TRIES):
        party = f"parties/{host.post('parties/', game='mall')['code']}/"
        for each in people[:6]:
            each.post(f"{party}join/")
        if is_playing:
            host.post(f"{party}start/")
        *others, deletion = statuses(
            *(partial(each.http.post, f"{party}leave/") for each in people[:5]),
            *(partial(each.http.post, f"{party}join/") for each in people[6:]),
            partial(on(cluster.b, host).http.post, f"{party}start/"),
            partial(host.http.delete, party),
        )
        assert (deletion, host.http.get(party).status_code) == (204, 404)
        assert set(others) <= {200, 201, 404, 409}


def test_who_cancels_as_the_table_fills_is_in_no_seat(cluster):
    people = crowd(cluster, 4 * TRIES)
    for first in range(0, len(people), 4):
        cluster.a.shell(CLOSE_QUICK_TABLES)
        quitter, *others, last = people[first : first + 4]
        for each in (quitter, *others):
            each.post("queue/", game="classic")
        at_once(
            partial(quitter.http.delete, "queue/"), partial(last.post, "queue/", game="classic")
        )
        assert quitter.get("queue/")["status"] == "none"
        last.post("queue/", game="classic", start_now=True)  # another worker may do the seating
        match_id = wait_until(lambda last=last: last.get("queue/")["match"], "a table")
        with last.socket(match_id) as socket:
            assert len(socket.first["state"]["bots"]) == 1


def test_who_leaves_or_is_removed_as_the_match_starts_is_in_no_seat(cluster):
    host, stays, leaves, removed = crowd(cluster, 4)
    for _ in range(TRIES):
        lobby = f"lobbies/{host.post('lobbies/', game='mall')['code']}/"
        for each in (stays, leaves, removed):
            seat = each.post(f"{lobby}join/")["seats"][-1]["id"]
        assert statuses(
            partial(host.http.post, f"{lobby}start/"),
            partial(leaves.http.post, f"{lobby}leave/"),
            partial(on(cluster.b, host).http.delete, f"{lobby}seats/{seat}/"),
        ) == [201, 200, 200]
        with host.socket(host.get(lobby)["match"]) as socket:
            assert len(socket.first["players"]) - len(socket.first["state"]["bots"]) == 2


def test_a_removed_players_open_socket_hears_and_says_nothing_more(cluster):
    host, removed = crowd(cluster, 2)
    code = host.post("lobbies/", game="mall", private=True)["code"]
    seat = removed.post(f"lobbies/{code}/join/")["seats"][-1]["id"]
    with host.open(f"/ws/lobbies/{code}/") as hosts, removed.open(f"/ws/lobbies/{code}/") as theirs:
        theirs.ask("chat", text="before")
        host.http.delete(f"lobbies/{code}/seats/{seat}/")
        assert theirs.ask("chat", text="after")["code"] == "not_your_action"
        hosts.ask("chat", text="secret")
        removed.post(f"lobbies/{code}/join/")
        hosts.ask("chat", text="welcome back")
        assert theirs.expect(type="chat")["text"] == "welcome back"
