"""Bad input to a command, or in a setting, gets a message and no traceback."""

import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from games.models import Player
from mazesite import cli, environment
from mazesite.static_files import PROJECT_ROOT
from tests.support.site import Site


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("lan", "looks like it"),
        ("IAN", "looks like it"),
        ("a b", "no spaces"),
        ("\ufdfa" * 9, "40"),
    ],
)
def test_createsuperuser_keeps_the_rules_for_names(name, problem):
    Player.objects.create_user("Ian")
    with pytest.raises(CommandError, match=problem):
        call_command("createsuperuser", interactive=False, username=name, email="")


@pytest.mark.service
def test_commands_on_a_site_that_was_never_started(tmp_path):
    site = Site(tmp_path)
    (tmp_path / "bad.json").write_text("[")

    def refusal(*arguments):
        done = site.run(*arguments)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        return done.stderr

    assert "run: mazesite migrate" in refusal("changepassword", "admin")
    made = site.run("createsuperuser", "--noinput", "--username", "admin", "--email", "")
    assert made.returncode == 0, made.stderr
    assert site.query("SELECT username FROM games_player WHERE is_superuser") == [("admin",)]
    assert "bad.json" in refusal("loaddata", str(tmp_path / "bad.json"))


@pytest.mark.parametrize(
    "url", ["smtp://host:port", "smtp://me:se#cret@host", "smtp://", "smtp://["]
)
def test_a_mail_address_that_cannot_be_read_is_named_without_its_password(
    url, monkeypatch, tmp_path
):
    monkeypatch.setenv("MAZESITE_EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match="MAZESITE_EMAIL_URL") as refusal:
        environment.email(tmp_path)
    assert "'se'" not in str(refusal.value)


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+tls", 587), ("smtp+ssl", 465)])
def test_a_mail_server_with_no_port_has_the_usual_one(scheme, port, monkeypatch, tmp_path):
    monkeypatch.setenv("MAZESITE_EMAIL_URL", f"{scheme}://localhost")
    assert environment.email(tmp_path)["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    ("password", "advice"), [("se/cret", "%2F"), ("12#34", "%23"), ("12/34", "%2F"), ("a?b", "%3F")]
)
def test_a_password_that_breaks_its_url_is_named_as_the_cause(
    password, advice, monkeypatch, tmp_path
):
    for name, scheme, read in [
        ("DATABASE_URL", "postgres", lambda: environment.database(tmp_path)),
        ("REDIS_URL", "redis", environment.channel_layers),
        ("MAZESITE_EMAIL_URL", "smtp+tls", lambda: environment.email(tmp_path)),
    ]:
        monkeypatch.setenv(name, f"{scheme}://me:{password}@localhost/0")
        with pytest.raises(
            ImproperlyConfigured, match=f"password in {name} .* {advice}"
        ) as refusal:
            read()
        assert password not in str(refusal.value)


@pytest.mark.parametrize(
    "rest",
    ["me:a%2Fb@[::1]:5432/maze", "localhost:5432/maze?user=me@example.org", "me@/maze?host=/run"],
)
def test_a_sound_url_is_read(rest, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", f"postgres://{rest}")
    assert environment.database(tmp_path)["NAME"] == "maze"


def test_the_version_is_the_sites_own_and_heads_the_changelog(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["mazesite", "--version"])
    cli.main()
    changelog = (PROJECT_ROOT / "CHANGELOG.md").read_text()
    assert capsys.readouterr().out.strip() == re.findall(r"^## (.+)", changelog, re.M)[0]
