import logging

import pytest

from lobbies.live.credentials import Credentials, read_credentials


def handshake(scheme="ws", **headers):
    headers = {"host": "localhost:8000", "cookie": "sessionid=abc", **headers}
    return {
        "scheme": scheme,
        "headers": [(name.encode(), text.encode()) for name, text in headers.items() if text],
    }


def test_a_cookie_is_honoured_from_the_sites_own_origin():
    assert read_credentials(handshake(origin="http://localhost:8000")).session_key == "abc"
    secure = handshake("wss", host="localhost", origin="https://localhost")
    assert read_credentials(secure).session_key == "abc"


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://localhost:8001"},
        {"origin": "https://localhost:8000"},
        {"origin": "http://localhost"},
        {"origin": "null"},
        {"origin": ""},
        {"origin": "http://rebound.invalid:8000", "host": "rebound.invalid:8000"},
    ],
    ids=str,
)
def test_a_cookie_from_anywhere_else_is_refused_and_the_reason_logged(headers, caplog):
    with caplog.at_level(logging.WARNING):
        assert read_credentials(handshake(**headers)) is None
    assert "is not the site" in caplog.text


def test_a_program_needs_no_origin_and_its_cookie_is_ignored():
    assert read_credentials(handshake(authorization="Token xyz")) == Credentials(token="xyz")
    assert read_credentials(handshake(cookie="")) == Credentials()
