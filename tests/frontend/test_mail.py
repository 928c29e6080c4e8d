"""Password resets: with no mail set up, and through a real SMTP server on loopback."""

import re
import ssl
import subprocess
from contextlib import contextmanager
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from games.models import Player
from mazesite import environment
from tests.support.client import PASSWORD
from tests.support.services import free_port

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "ride the escalator", "new_password2": "ride the escalator"}


@pytest.fixture(autouse=True)
def ann():
    return Player.objects.create_user("Änn", "ann@example.org", PASSWORD)


@pytest.fixture
def set_mail_url(monkeypatch, settings, tmp_path):
    def set_url(url):
        monkeypatch.setenv("MAZESITE_EMAIL_URL", url)
        for name, value in environment.email(tmp_path).items():
            setattr(settings, name, value)

    return set_url


@pytest.fixture
def certificate(tmp_path):
    """Self-signed, with its key in the same file."""
    path = tmp_path / "smtp.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=smtp"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", path, "-out", path]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    return path


@contextmanager
def smtp_server(scheme, certificate):
    """Takes mail only over TLS, and only from `site` with the password `p@ss/word`."""
    received, tls = [], ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)

    class Inbox:
        async def handle_DATA(self, _server, session, envelope):
            if session.authenticated:
                received.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    def check(_server, _session, _envelope, _mechanism, login):
        return AuthResult(success=tuple(login) == (b"site", b"p@ss/word"), handled=False)

    options = {"tls_context": tls, "require_starttls": True}
    if scheme == "smtp+ssl":
        options = {"ssl_context": tls, "auth_require_tls": False}
    server = Controller(Inbox(), "127.0.0.1", free_port(), authenticator=check, **options)
    server.start()
    try:
        yield f"{scheme}://site:p%40ss%2Fword@127.0.0.1:{server.port}", received
    finally:
        server.stop()


def ask(client, address="ann@example.org"):
    return client.post("/accounts/reset/", {"email": address}, follow=True).text


def log_in(client, password):
    return client.post("/accounts/login/", {"username": "änn", "password": password}).status_code


@pytest.mark.service
@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_link_goes_out_over_tls_only_to_a_trusted_server(
    scheme, client, certificate, set_mail_url, monkeypatch
):
    with smtp_server(scheme, certificate) as (url, received):
        set_mail_url(url)
        for address in ("ann@example.org", "nobody@example.org"):
            assert "cannot send mail just now" in ask(client, address)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        set_mail_url(url.replace("word", "wrong"))
        assert "cannot send mail just now" in ask(client)
        set_mail_url(url)
        assert "on its way" in ask(client)
    [mail] = received
    assert mail["To"] == "ann@example.org"
    assert "for Änn on" in mail.get_content()
    assert client.get(re.search(r"http\S+", mail.get_content())[0], follow=True).context[
        "validlink"
    ]


def test_with_no_mail_the_page_says_so_and_the_link_still_lifts_a_lock_out(
    client, set_mail_url, settings, tmp_path
):
    set_mail_url("")
    settings.CONTACT = "Sam, sam@example.org"
    page = client.get("/accounts/reset/").text
    assert ("cannot send mail" in page, "mailto:sam@example.org" in page) == (True, True)
    answer = ask(client)
    assert ("No mail was sent" in answer, "on its way" in answer) == (True, False)

    assert [log_in(client, "wrong") for _ in range(10)][-1] == log_in(client, PASSWORD) == 429
    link = re.search(r"http\S+", "".join(each.read_text() for each in tmp_path.glob("mail/*")))[0]
    client.post(client.get(link).url, NEW)
    assert log_in(client, NEW["new_password1"]) == 302


@pytest.mark.service
@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
def test_a_refused_mail_is_owned_up_to_in_the_same_words_for_any_address(
    step, client, set_mail_url, caplog
):
    async def refuse(*_details):
        return "550 Sender not allowed"

    relay = Controller(SimpleNamespace(**{f"handle_{step}": refuse}), "127.0.0.1", free_port())
    relay.start()
    try:
        set_mail_url(f"smtp://127.0.0.1:{relay.port}")
        pages = [ask(client, address) for address in ("ann@example.org", "nobody@example.org")]
    finally:
        relay.stop()
    for page in pages:
        assert ("refused the mail" in page, "on its way" in page) == (True, False)
    assert "Check MAZESITE_EMAIL_FROM" in caplog.text


def test_an_address_with_no_account_is_told_so_only_by_mail(client, mailoutbox):
    assert "on its way" in ask(client, "nobody@example.org")
    [mail] = mailoutbox
    assert ("no account there" in mail.body, "/reset/" in mail.body) == (True, False)


@pytest.mark.parametrize("address", ["ann@example.org", "nobody@example.org"])
def test_nobody_can_be_flooded_with_reset_mails(client, mailoutbox, address):
    answers = [
        client.post("/accounts/reset/", {"email": spelling}, REMOTE_ADDR=f"192.0.2.{n}").status_code
        for n, spelling in enumerate([address, address.upper()] * 3)
    ]
    assert (answers, len(mailoutbox)) == ([302] * 5 + [429], 5)


@pytest.mark.parametrize(
    ("login", "chosen", "sender"),
    [
        ("apikey:secret@", "", "noreply@maze.example.org"),
        ("sam%40example.net:secret@", "", "sam@example.net"),
        ("sam@example.net:secret@", "", "sam@example.net"),
        ("sam@example.net:secret@", "maze@example.com", "maze@example.com"),
    ],
)
def test_the_sender_is_one_that_a_relay_takes(login, chosen, sender, monkeypatch):
    monkeypatch.setenv("MAZESITE_URL", "https://maze.example.org:8443")
    monkeypatch.setenv("MAZESITE_EMAIL_URL", f"smtp+tls://{login}localhost")
    monkeypatch.setenv("MAZESITE_EMAIL_FROM", chosen)
    assert environment.email_sender() == sender
