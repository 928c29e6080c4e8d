"""`mazesite serve`, its settings, and what it does under pressure."""

import json
import resource
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from mazesite import environment
from tests.support.client import PASSWORD
from tests.support.faults import limited
from tests.support.play import shortest_way
from tests.support.services import wait_until
from tests.support.site import MANAGE, Site

pytestmark = pytest.mark.service

METRICS_TOKEN = "m" * 32
SYNC_FRAME = b'\x81\x8f\0\0\0\0{"type":"sync"}'  # text, 15 bytes, masked with zeros
PING_FRAME = b"\x89\x85\0\0\0\0knock"


def get(site, path, **headers):
    return httpx.get(site.url + path, headers=headers, trust_env=False, verify=False)


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def server(request, tmp_path_factory):
    settings = {
        "MAZESITE_METRICS_TOKEN": METRICS_TOKEN,
        "MAZESITE_LOG_FORMAT": "json",
        "MAZESITE_LIMIT_SOCKETS": "3",
    }
    with Site(tmp_path_factory.mktemp("data"), "--server", request.param, **settings) as site:
        yield site
        assert "Traceback" not in site.log
        assert "dropping connection" not in site.log  # an everyday thing, which names an address


def start_maze(player):
    return player.post("matches/", game="maze")["id"]


@pytest.mark.parametrize(
    ("arguments", "settings", "advice"),
    [
        (["--workers", "2", "--server", "uvicorn"], {}, "Set REDIS_URL"),
        (["--workers", "2"], {"REDIS_URL": "redis://127.0.0.1:1"}, "Add --server uvicorn"),
        ([], {"DATABASE_URL": "mysql://x"}, "must start with postgres://"),
        ([], {"REDIS_URL": "127.0.0.1"}, "must start with redis://"),
        ([], {"MAZESITE_LIMIT_SIGNUPS": "many"}, "to a whole number"),
        ([], {"MAZESITE_URL": "example.org/maze"}, "an address with no path"),
        ([], {"MAZESITE_URL": "https://example.org"}, "Set MAZESITE_TRUSTED_PROXIES"),
        ([], {"MAZESITE_TRUSTED_PROXIES": "0.0.0.0/0"}, "List only the proxy's"),
        ([], {"MAZESITE_SECRET_KEY": "secret"}, "50 random characters"),
        ([], {"MAZESITE_SECRET_KEY": f"'{'k' * 50}'"}, "is in quotes"),
        (["--host", "0.0.0.0"], {"MAZESITE_DEBUG": "1"}, "Unset MAZESITE_DEBUG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_or_unsafe_setting_stops_the_start_and_names_the_fix(
    tmp_path, arguments, settings, advice
):
    done = Site(tmp_path, **settings).run("serve", "--port", "0", *arguments)
    assert done.returncode != 0
    assert advice in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Site(tmp_path).run("serve", "--port", str(taken.getsockname()[1]))
    assert "Try another --host or --port" in done.stderr


def test_the_deployment_checks_are_clean_behind_tls(tmp_path):
    site = Site(tmp_path, MAZESITE_URL="https://example.org", MAZESITE_TRUSTED_PROXIES="127.0.0.1")
    done = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_every_setting_is_on_the_settings_page():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    assert not [name for name in environment.names_read if f"`{name}`" not in page]


def test_on_all_addresses_friends_get_in_and_invite_links_name_the_network(tmp_path):
    if not (addresses := environment.network_addresses()):
        pytest.skip("This machine has no address but loopback.")
    with Site(tmp_path, "--host", "0.0.0.0") as site:
        host = f"{addresses[0]}:{site.port}"
        assert f"Share this address with friends: http://{host}" in site.log
        assert "This is plain HTTP" in site.log
        # Sent to loopback, under the name that a friend's browser would give.
        as_friend = {"Host": host, "Origin": f"http://{host}"}
        with httpx.Client(base_url=site.url, headers=as_friend, trust_env=False) as friend:
            token = friend.get("/lobbies/").cookies["csrftoken"]
            lobby = friend.post("/lobbies/", data={"game": "mall", "csrfmiddlewaretoken": token})
        assert (
            f"http://{host}{lobby.headers['location']}" in get(site, lobby.headers["location"]).text
        )
        assert get(site, "/", Host="other.invalid").status_code == 400


def test_metrics_need_their_token_and_count_what_happened(server):
    player = server.sign_up()
    with player.socket(start_maze(player)) as live:
        live.ask("act", action=shortest_way(live.first["state"])[0])

        def scrape():
            text = get(server, "/metrics", Authorization=f"Bearer {METRICS_TOKEN}").text
            values = dict(line.rsplit(" ", 1) for line in text.splitlines() if line[0] != "#")
            return values if values["mazesite_matches"] == "1.0" else None

        values = wait_until(scrape)
    assert values["mazesite_sockets"] == "1.0"
    assert values["mazesite_conflicts_total"] == "0.0"
    for name in ("moves_total", "move_seconds_count", "loop_lag_seconds_count"):
        assert float(values[f"mazesite_{name}"]) >= 1
    assert get(server, "/metrics").status_code == 404
    assert get(server, "/metrics", Authorization="Bearer guess").status_code == 404
    assert get(server, "/readyz").json() == {"database": "ok"}


def test_logs_are_json_lines_with_no_secret_and_no_forged_record(server):
    httpx.post(f"{server.url}/accounts/reset/MQ/secret-token/%0Aforged", trust_env=False)
    httpx.post(f"{server.url}/accounts/reset/MQ/secret-token/", trust_env=False)
    line = wait_until(lambda: [line for line in server.log.splitlines() if "CSRF" in line])[-1]
    assert json.loads(line)["message"].endswith("/accounts/reset/[hidden]")
    assert "secret-token" not in server.log


def test_odd_requests_are_refused_before_they_reach_a_page(server):
    assert get(server, "/players/a%00b/").status_code == 400
    huge = httpx.post(f"{server.url}/api/v1/token/", content=b" " * 5 * 2**20, trust_env=False)
    assert huge.status_code == 413


def test_a_form_that_is_too_large_is_refused_and_is_no_error(server):
    logged = len(server.log)
    many_files = [("file", ("a", b"a"))] * 101
    for path in ("/accounts/login/", "/api/v1/token/"):
        for form in (
            {"data": {"username": "a" * 3 * 2**20}},
            {"data": {"username": ["a"] * 1001}},
            {"files": many_files},
        ):
            assert httpx.post(server.url + path, **form, trust_env=False).status_code == 400
    assert server.log[logged:] == ""
    assert "plain HTTP" not in server.log  # on loopback


def test_a_chunked_body_is_read_up_to_the_same_limit(server):
    def post(*chunks):
        json_type = {"Content-Type": "application/json"}
        return server.anonymous().http.post("accounts/", content=iter(chunks), headers=json_type)

    assert post(b'{"username": "chunky", ', b'"password": "a long way round"}').status_code == 201
    assert post(*[b" " * 2**20] * 5).status_code == 413


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 600000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"100000\r\n" + b" " * 2**20 + b"\r\n") * 5,
    ],
    ids=["declared", "chunked"],
)
def test_a_body_past_the_limit_is_refused_before_it_ends(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as sender:
        sender.sendall(b"POST /api/v1/token/ HTTP/1.1\r\nHost: 127.0.0.1\r\n" + start)
        assert sender.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_second_server_on_the_same_sqlite_file_says_why_it_will_not_start(server):
    done = server.run("serve", "--port", "0")
    assert done.returncode != 0
    assert "Another `mazesite serve` is using" in done.stderr


def test_running_out_of_open_files_is_logged(server):
    with limited(server, resource.RLIMIT_NOFILE, 0):
        wait_until(lambda: "Out of open files" in server.log)


def test_on_all_ipv6_addresses_ipv4_works_too_and_a_low_limit_on_files_is_raised(tmp_path):
    if not socket.has_dualstack_ipv6():
        pytest.skip("This machine has no IPv6.")
    low_limit = ("sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *MANAGE)
    site = Site(tmp_path, "--host", "::", command=low_limit, MAZESITE_TRUSTED_PROXIES="127.0.0.1")
    with site.skip_first_start():
        assert httpx.get(f"http://[::1]:{site.port}/", trust_env=False).is_success
        account = {"username": "forwarded", "password": PASSWORD}
        site.anonymous().http.post(
            "accounts/", json=account, headers={"X-Forwarded-For": "127.0.0.7"}
        )
        assert ("signups:127.0.0.7",) in site.query("SELECT key FROM games_tally")
        soft, _hard = resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE)
        assert soft > 256
        assert f"may open {soft:,} files" in site.log


def test_a_player_has_only_so_many_sockets_and_gets_closed_ones_back(server):
    player = server.sign_up()
    match_id = start_maze(player)
    first, *others = [player.socket(match_id) for _ in range(3)]
    with pytest.raises(ConnectionClosed) as closed:
        player.socket(match_id)
    assert closed.value.rcvd.code == 4409
    first.close()
    others[0].snapshot()
    with player.socket(match_id) as again:
        assert again.first["seat"] == 0
    for other in others:
        other.close()


def handshake(server, match_id):
    return (
        f"GET /ws/matches/{match_id}/ HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    ).encode()


@pytest.mark.parametrize("frame", [SYNC_FRAME, PING_FRAME], ids=["sync", "ping"])
def test_a_flood_that_ignores_the_close_is_cut_off_with_most_of_it_unanswered(server, frame):
    player = server.sign_up()
    match_id = start_maze(player)
    with (
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as rude,
        player.socket(match_id) as live,
    ):
        rude.sendall(handshake(server, match_id))
        heard = rude.recv(4096)
        with suppress(ConnectionError):
            rude.sendall(frame * 20_000)
            while more := rude.recv(65_536):
                heard += more
        assert heard.endswith(b"\x88\x02" + (4429).to_bytes(2))
        assert heard.count(b"knock") + heard.count(b'"type"') < 5000
        assert live.ask("act", action=shortest_way(live.first["state"])[0])["type"] == "event"


def test_a_flood_that_comes_with_the_handshake_is_cut_off_too(server):
    match_id = start_maze(server.sign_up())
    heard = b""
    with (
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as rude,
        suppress(ConnectionError),
    ):
        flood = PING_FRAME * 20_000
        rude.sendall(handshake(server, match_id)[:-2] + b"Content-Length: %d\r\n\r\n" % len(flood))
        rude.sendall(flood)
        while more := rude.recv(65_536):
            heard += more
    assert heard.count(b"knock") < 5000


def test_only_its_owner_can_read_the_database(server):
    assert {file.stat().st_mode & 0o777 for file in server.folder.glob("*.sqlite3*")} == {0o600}


def test_a_client_that_stops_reading_is_dropped_and_the_room_plays_on(server):
    player = server.sign_up()
    match_id = start_maze(player)
    with (
        socket.create_connection(("127.0.0.1", server.port)) as deaf,
        player.socket(match_id) as live,
    ):
        deaf.sendall(handshake(server, match_id))

        def open_sockets():
            text = get(server, "/metrics", Authorization=f"Bearer {METRICS_TOKEN}").text
            return float(text.split("\nmazesite_sockets ")[1].split()[0])

        wait_until(lambda: open_sockets() == 2)
        assert live.ask("act", action=shortest_way(live.first["state"])[0])["type"] == "event"

        def is_dropped_though_it_talks():
            with suppress(OSError):
                deaf.sendall(SYNC_FRAME)
            time.sleep(0.5)
            return open_sockets() == 1

        wait_until(is_dropped_though_it_talks)
        assert live.snapshot()["state"]["steps"] == 1


def test_sigterm_closes_sockets_properly_and_the_seat_and_key_survive(server):
    player, key = server.sign_up(), (server.folder / "secret_key").read_text()
    match_id = start_maze(player)
    with player.socket(match_id) as live:
        live.ask("act", action=shortest_way(live.first["state"])[0])
        server.stop(signal.SIGTERM)
        with pytest.raises(ConnectionClosed) as closed:
            live.receive()
    assert closed.value.rcvd.code in (1012, 4503)
    server.start()
    with player.socket(match_id) as live:
        assert (live.first["seat"], live.first["state"]["steps"]) == (0, 1)
    assert (server.folder / "secret_key").read_text() == key


def test_a_broken_form_is_refused_by_the_site_in_words(site):
    empty = {
        "content": b"--x--\r\n",
        "headers": {"Content-Type": "multipart/form-data; boundary=x"},
    }
    assert site.sign_up().http.post("matches/", **empty).json()["code"] == "invalid"
