"""The small way to go public: the unit's command on SQLite, behind a real Caddy."""

import re
import shlex
import signal

import pytest
import yaml

from mazesite import environment
from mazesite.management.commands import serve
from tests.cluster.caddy import Caddy
from tests.cluster.nginx import DEPLOY
from tests.cluster.test_deploy import SECRET_PATHS, arguments_of, settings_in
from tests.cluster.visitor import Visitor
from tests.support.client import PASSWORD
from tests.support.play import shortest_way
from tests.support.services import wait_until
from tests.support.site import Site

SETTINGS = settings_in("small/env")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    with Caddy(folder) as caddy:
        here = {"MAZESITE_URL": caddy.url, "MAZESITE_DATA_DIR": str(folder / "data")}
        _serve, *arguments = arguments_of("mazesite.service", SETTINGS)
        here["MAZESITE_NAME"] = "Oak School"
        with Site(folder / "data", *arguments, **SETTINGS | here) as site:
            caddy.start(site)
            yield caddy, site


def test_a_login_and_a_match_outlast_a_restart_a_backup_and_a_restore(host, tmp_path):
    caddy, site = host
    player = caddy.sign_up()
    browser = Visitor(caddy, caddy.tls).log_in(player.name)
    assert all(cookie.secure for cookie in browser.http.cookies.jar)
    match_id = player.post("matches/", game="maze")["id"]
    with browser.socket(match_id) as socket:
        first, *rest = shortest_way(socket.first["state"])
        socket.ask("act", action=first)

    site.stop(signal.SIGTERM)
    site.start()
    with browser.socket(match_id) as socket:
        for action in rest:
            socket.ask("act", action=action)
    assert player.get(f"matches/{match_id}/")["status"] == "won"

    site.shell("SiteProfile.objects.create(announcement='Finals on Friday')")
    backup = tmp_path / "site.jsonl.gz"
    assert site.run("backup", str(backup)).returncode == 0
    site.stop(signal.SIGTERM)
    site.folder.rename(tmp_path / "old")
    restored = site.run("restore", str(backup))
    assert restored.returncode == 0, restored.stderr
    site.start()
    assert player.get(f"matches/{match_id}/")["status"] == "won"
    account = browser.http.get("/accounts/")
    assert account.status_code == 200
    assert " · Oak School</title>" in account.text
    wait_until(lambda: "Finals on Friday" in browser.http.get("/").text)


def test_a_visitor_cannot_choose_their_address(host):
    caddy, site = host
    through = Visitor(caddy, caddy.tls, local_address="127.0.0.7").http
    account = {"username": "forwarded", "password": PASSWORD}
    forged = {"X-Forwarded-For": "127.0.0.99"}
    through.post("/api/v1/accounts/", json=account, headers=forged).raise_for_status()
    assert ("signups:127.0.0.7",) in site.query("SELECT key FROM games_tally")


@pytest.mark.parametrize(
    ("sender", "headers", "cause"),
    [
        ("127.0.0.1", {}, "X-Forwarded-Proto"),
        ("127.0.0.1", {"X-Forwarded-For": "127.0.0.9"}, "X-Forwarded-Proto"),
        ("127.0.0.8", {"X-Forwarded-For": "127.0.0.9"}, "X-Forwarded-Proto"),
        ("127.0.0.8", {"X-Forwarded-Proto": "https"}, "MAZESITE_TRUSTED_PROXIES"),
    ],
)
def test_a_proxy_that_would_loop_on_redirects_is_told_why(host, sender, headers, cause):
    _caddy, site = host
    proxy = Visitor(site, local_address=sender).http
    answer = proxy.get("/", headers=headers)
    assert answer.status_code == 400
    assert cause in answer.text
    assert answer.text.strip() in site.log
    assert proxy.get("/readyz", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("sender", "headers"), [("127.0.0.1", {"X-Forwarded-Proto": "http"}), ("127.0.0.8", {})]
)
def test_plain_http_is_still_redirected(host, sender, headers):
    caddy, site = host
    answer = Visitor(site, local_address=sender).http.get("/", headers=headers)
    assert answer.headers["Location"] == f"{caddy.url}/"


def test_no_log_holds_a_secret_even_while_the_site_is_down(host):
    """Last, since it leaves the site down."""
    caddy, site = host
    browser = Visitor(caddy, caddy.tls).http

    def visit():
        return {browser.get(p, headers={"Referer": caddy.url + p}) for p in SECRET_PATHS}

    visit()
    site.stop()
    errors = caddy.log.count('"status":502') + len(SECRET_PATHS)
    assert {answer.status_code for answer in visit()} == {502}
    wait_until(lambda: caddy.log.count('"status":502') >= errors)
    assert "SECRET" not in caddy.log + site.log


def test_the_compose_file_names_real_options_settings_and_files():
    compose = yaml.safe_load((DEPLOY / "small/compose.yaml").read_text())
    site, caddy = compose["services"]["site"], compose["services"]["caddy"]
    options = serve.Command().create_parser("mazesite", "serve").parse_args(site["command"][1:])
    assert caddy["environment"]["UPSTREAM"] == f"site:{options.port}"
    assert site["environment"].keys() <= environment.names_read
    assert "ports" not in site
    subnets = [each["subnet"] for each in compose["networks"]["default"]["ipam"]["config"]]
    assert site["environment"]["MAZESITE_TRUSTED_PROXIES"] == ",".join(subnets)
    assert (DEPLOY / "small" / site["build"]["context"] / site["build"]["dockerfile"]).is_file()
    config = (DEPLOY / "small" / caddy["volumes"][0].split(":")[0]).read_text()
    assert set(re.findall(r"{\$(\w+)", config)) == caddy["environment"].keys()


def test_the_manual_opens_with_it_in_under_ten_commands_whose_files_exist():
    manual = (DEPLOY.parent / "docs/operating.md").read_text()
    commands = re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1]
    assert "caddy" in commands
    assert len(commands.splitlines()) < 10
    files = [word[word.index("deploy/") :] for word in shlex.split(commands) if "deploy/" in word]
    assert "deploy/small/Caddyfile" in files
    assert all((DEPLOY.parent / file).is_file() for file in files)
