"""What `mazesite.serving` changes in daphne and uvicorn still takes effect in these releases."""

import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from mazesite.serving import under_uvicorn
from tests.support.services import wait_until

pytestmark = pytest.mark.service

PING_FRAME = b"\x89\x85\0\0\0\0knock"  # masked with zeros
TEXT_FRAME = b"\x81\x82\0\0\0\0hi"


class Probe:
    def __init__(self, address, process):
        self.address, self.process = address, process

    def socket(self, path="/"):
        line = socket.create_connection(self.address)
        return connect(f"ws://localhost{path}", sock=line, open_timeout=60)

    def raw_socket(self, path="/"):
        """One that is accepted, and then does nothing by itself."""
        line = socket.create_connection(self.address, timeout=120)
        line.sendall(
            f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert line.recv(4096).startswith(b"HTTP/1.1 101")
        return line


@contextmanager
def started(server, listener, *flags, log=None):
    command = [sys.executable, "-m", "tests.mazesite.probe_site", server, str(listener.fileno())]
    options = {"pass_fds": [listener.fileno()], "cwd": Path(__file__).parents[2]}
    with listener, subprocess.Popen([*command, *flags], stderr=log, **options) as process:
        try:
            probe = Probe(listener.getsockname()[:2], process)
            probe.raw_socket().close()  # waits for the start
            yield probe
        finally:
            process.kill()


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def probe(request):
    with started(request.param, socket.create_server(("127.0.0.1", 0))) as probe:
        yield probe


def test_a_text_can_be_written_straight_to_the_socket(probe):
    with probe.socket() as live:
        for text in ("north", "nördlich" * 100):
            live.send(text)
            assert live.recv(30) == text


def test_a_flood_of_pings_is_closed_with_most_of_it_unanswered(probe):
    heard = b""
    with probe.raw_socket() as rude, suppress(ConnectionError):
        rude.sendall(PING_FRAME * 20_000)
        while more := rude.recv(65_536):
            heard += more
    assert b"\x88\x02" + (4429).to_bytes(2) in heard
    assert heard.count(b"knock") < 5000


def test_a_client_that_talks_and_never_reads_is_hung_up_on(probe):
    with probe.raw_socket("/firehose") as deaf:

        def is_hung_up_on():
            try:
                deaf.sendall(TEXT_FRAME)
            except ConnectionError:
                return True

        wait_until(is_hung_up_on, "the server to hang up")


def test_a_handshake_may_wait_its_turn_in_a_crowd(probe):
    with probe.socket("/slow") as live:
        live.send("at last")
        assert live.recv(30) == "at last"


def test_daphne_says_goodbye_when_it_stops():
    with started("daphne", socket.create_server(("127.0.0.1", 0))) as probe, probe.socket() as live:
        probe.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            live.recv(30)
    assert closed.value.rcvd.code == 4503


def test_to_daphne_a_refused_handshake_is_no_error_even_as_it_stops(tmp_path):
    listener = socket.create_server(("127.0.0.1", 0))
    with (tmp_path / "log").open("w") as log, started("daphne", listener, log=log) as probe:
        with pytest.raises(InvalidStatus, match="403"):
            probe.socket("/refused")
        with socket.create_connection(probe.address, timeout=60) as keyless:
            keyless.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n\r\n")
            assert keyless.recv(4096).startswith(b"HTTP/1.1 400")
        with probe.socket():
            probe.process.terminate()
            probe.process.wait(60)
    assert (tmp_path / "log").read_text() == ""


@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
def test_more_sockets_than_windows_can_select_are_all_served(server):
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    with started(server, listener, "--as-on-windows") as probe, ExitStack() as lines:
        first = lines.enter_context(probe.socket())
        for _ in range(700):
            lines.enter_context(socket.create_connection(probe.address))
        for live in (lines.enter_context(probe.socket()), first):
            live.send("still here")
            assert live.recv(30) == "still here"


def test_daphne_listens_on_ipv6():
    try:
        listener = socket.create_server(("::1", 0), family=socket.AF_INET6)
    except OSError:
        pytest.skip("This machine has no IPv6.")
    with started("daphne", listener) as probe, probe.socket() as live:
        live.send("six")
        assert live.recv(30) == "six"


def test_uvicorn_still_has_each_method_that_is_overridden():
    overrides = {name for name in vars(under_uvicorn._Socket) if not name.startswith("_")}
    assert overrides <= vars(under_uvicorn.WebSocketsSansIOProtocol).keys()
