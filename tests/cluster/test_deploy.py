"""The files of deploy/: their commands run as plain processes, and the rest is linted."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import suppress
from importlib.metadata import distribution
from ipaddress import ip_network
from pathlib import Path
from socket import socket as tcp_socket
from string import Template
from types import SimpleNamespace

import httpx
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from websockets.exceptions import ConnectionClosed

from mazesite import environment
from mazesite.management.commands import serve
from tests.cluster.nginx import DEPLOY, Nginx
from tests.cluster.visitor import Visitor
from tests.support.client import PASSWORD, Socket
from tests.support.faults import children
from tests.support.play import shortest_way
from tests.support.services import Redis, wait_until
from tests.support.site import Site, migrated_database

INSTALLED = "/opt/mazesite/.venv/bin/mazesite"
PROJECT = tomllib.loads((DEPLOY.parent / "pyproject.toml").read_text())


def settings_in(file):
    words = shlex.split((DEPLOY / file).read_text(), comments=True)
    return dict(word.split("=", 1) for word in words)


SETTINGS = settings_in("systemd/env")


def arguments_of(unit, settings=SETTINGS):
    lines = (DEPLOY / "systemd" / unit).read_text().splitlines()
    [command] = [line for line in lines if line.startswith(f"ExecStart={INSTALLED} ")]
    return Template(command).substitute(settings).split()[1:]


@pytest.fixture(scope="module")
def host(tmp_path_factory, postgres):
    """What the manual sets up: the unit's command and settings, behind the nginx files."""
    folder, redis = tmp_path_factory.mktemp("host"), Redis()
    with Nginx(folder) as nginx:
        here = {
            "MAZESITE_URL": nginx.url,
            "MAZESITE_DATA_DIR": str(folder),
            "MAZESITE_BACKUP_DIR": str(folder / "backups"),
            "DATABASE_URL": migrated_database(postgres),
            "REDIS_URL": redis.url,
        }
        command, *arguments = arguments_of("mazesite.service")
        assert command == "serve"
        try:
            with Site(folder, *arguments, **SETTINGS | here) as site:
                nginx.start([site])
                yield SimpleNamespace(nginx=nginx, site=site)
        finally:
            redis.stop()


def test_login_and_play_work_through_nginx_with_tls_on_another_port(host):
    player = host.nginx.sign_up()
    browser = Visitor(host.nginx, host.nginx.tls).log_in(player.name)
    assert all(cookie.secure for cookie in browser.http.cookies.jar)
    match_id = player.post("matches/", game="maze")["id"]
    with browser.socket(match_id) as socket:
        assert socket.first["seat"] == 0
        for action in shortest_way(socket.first["state"]):
            socket.ask("act", action=action)
    assert player.get(f"matches/{match_id}/")["status"] == "won"
    plain = httpx.get(f"http://127.0.0.1:{host.nginx.plain_port}/maze/", trust_env=False)
    assert plain.headers["Location"] == "https://127.0.0.1/maze/"


def test_a_forwarded_address_counts_only_from_the_trusted_proxy(host):
    forged = {"X-Forwarded-For": "127.0.0.99", "X-Forwarded-Proto": "https"}
    through = Visitor(host.nginx, host.nginx.tls, local_address="127.0.0.7").http
    account = {"username": "forwarded", "password": PASSWORD}
    through.post("/api/v1/accounts/", json=account, headers=forged).raise_for_status()
    counted = {key for (key,) in host.site.query("SELECT key FROM games_tally")}
    assert "signups:127.0.0.7" in counted

    direct = Visitor(host.site, local_address="127.0.0.8").http
    assert "MAZESITE_TRUSTED_PROXIES" in direct.get("/", headers=forged).text
    url = f"{host.site.socket_url}/ws/lobbies/"
    with Socket(url, additional_headers=forged, source_address=("127.0.0.8", 0)):
        holders = "SELECT holder FROM lobbies_socketcount WHERE holder LIKE '127%%'"
        assert wait_until(lambda: host.site.query(holders)) == [("127.0.0.8",)]


SECRET_PATHS = (
    "/accounts/reset/MQ/SECRET/",
    "/accounts/join/SECRET/",
    "/accounts/login/provider/done/?code=SECRET",
    "/lobbies/SECRET/",
    "/parties/SECRET/remote/SECRET/",
    "/ws/parties/SECRET/",
    "/api/v1/lobbies/SECRET/join/",
    "/accounts/login/?next=/lobbies/SECRET/",
)


def test_nginx_logs_no_reset_link_and_no_code(host):
    browser = Visitor(host.nginx, host.nginx.tls).http
    for path in SECRET_PATHS:
        browser.get(path, headers={"Referer": host.nginx.url + path})
    log = host.nginx.folder / "access.log"
    browser.get("/the-last/")
    wait_until(lambda: "/the-last/" in log.read_text())
    assert "GET /api/v1/lobbies/- 405" in log.read_text()
    assert "SECRET" not in log.read_text()


def test_nor_does_its_error_log(host):
    browser = Visitor(host.nginx, host.nginx.tls).http
    for path in (*SECRET_PATHS, "/readyz"):
        assert browser.post(path, content=b" " * 5 * 2**20).status_code == 413
    log = host.nginx.folder / "log"
    wait_until(lambda: "/readyz" in log.read_text())
    assert "SECRET" not in log.read_text()


def test_the_unit_may_write_its_backups():
    unit = (DEPLOY / "systemd/mazesite.service").read_text().splitlines()
    assert f"ReadWritePaths=-{SETTINGS['MAZESITE_BACKUP_DIR']}" in unit


def test_a_killed_worker_is_logged_and_workers_end_with_a_killed_parent(host):
    def workers():
        commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in children(site.process)}
        return [pid for pid, command in commands.items() if "spawn_main" in command]

    def is_free():
        with tcp_socket() as probe:
            return probe.connect_ex(("127.0.0.1", site.port)) != 0

    site = host.site
    victim, _other = workers()
    os.kill(victim, signal.SIGKILL)
    wait_until(lambda: f"Worker {victim} died or hung (exit code -9)" in site.log)
    site.process.kill()
    site.process.wait()
    try:
        wait_until(is_free, "the workers to free the port", timeout=120)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(site.process.pid, signal.SIGKILL)
    site.start()


def test_sigterm_to_the_main_process_alone_closes_sockets_properly(host):
    url = f"{host.nginx.socket_url}/ws/lobbies/"
    with Socket(url, ssl=host.nginx.tls) as socket:
        host.site.process.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionClosed) as closed:
            socket.expect(type="never")
    assert closed.value.rcvd.code == 1012  # "service restart"
    assert host.site.process.wait(30) == 0
    assert "Traceback" not in host.site.log


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_units(tmp_path):
    for unit in (DEPLOY / "systemd").glob("mazesite*.*"):
        (tmp_path / unit.name).write_text(unit.read_text().replace(INSTALLED, sys.executable))
    units = list(tmp_path.iterdir())
    done = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    complaints = [line for line in done.stderr.splitlines() if "mazesite" in line]
    assert (len(units), done.returncode, complaints) == (1, 0, [])


def test_the_compose_file_names_real_options_settings_and_files():
    compose = yaml.safe_load((DEPLOY / "compose.yaml").read_text())
    site, nginx = compose["services"]["site"], compose["services"]["nginx"]
    arguments = [word.replace("${WORKERS:-2}", "2") for word in site["command"][1:]]
    options = serve.Command().create_parser("mazesite", "serve").parse_args(arguments)
    assert f"site:{options.port} " in (DEPLOY / "nginx/upstream-compose.conf").read_text()
    assert site["environment"].keys() <= environment.names_read
    front, for_ipv6 = compose["networks"]["front"]["ipam"]["config"]
    assert compose["networks"]["front"]["enable_ipv6"]
    assert ip_network(for_ipv6["subnet"]).version == 6
    assert site["environment"]["MAZESITE_TRUSTED_PROXIES"] == front["subnet"]
    mounted = [each.split(":")[0] for each in nginx["volumes"] if each.startswith("./")]
    assert [(DEPLOY / path).is_file() for path in mounted] == [True, True]


def test_compose_rotates_every_log_keeps_backups_and_leaves_secrets_as_they_are():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    for service in services.values():
        assert service["logging"]["options"].keys() == {"max-size", "max-file"}
    site = services["site"]
    assert site["env_file"] == [{"path": ".env", "format": "raw"}]
    assert f"backups:{site['environment']['MAZESITE_BACKUP_DIR']}" in site["volumes"]


def test_the_image_holds_every_package_and_does_not_run_as_root():
    lines = [line.split() for line in (DEPLOY / "Dockerfile").read_text().splitlines() if line]
    copied = {path for line in lines if line[0] == "COPY" for path in line[1:-1]}
    assert copied >= set(PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"])
    allowed = (DEPLOY / "Dockerfile.dockerignore").read_text().split()
    assert all(f"!{path}" in allowed for path in copied if not path.startswith(("-", "/")))
    [user] = [line[1] for line in lines if line[0] == "USER"]
    assert int(user) > 0


def test_the_pins_cover_the_dependencies_and_theirs():
    lines = (DEPLOY / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    assert not [line for line in lines if "://" in line]
    wanted, seen = list(PROJECT["project"]["dependencies"]), set()
    while wanted:
        requirement = Requirement(wanted.pop())
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin, f"{requirement} is not pinned"
        assert requirement.specifier.contains(pin, prereleases=True), requirement
        installed = distribution(requirement.name)
        if requirement not in seen and installed.version == pin:  # another version may need others
            seen.add(requirement)
            extras = [{"extra": extra} for extra in ("", *requirement.extras)]
            for text in installed.requires or ():
                marker = Requirement(text).marker
                if not marker or any(map(marker.evaluate, extras)):
                    wanted.append(text)
