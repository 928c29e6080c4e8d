"""Reads what the settings need from the machine. A bad value stops the start and names the fix."""

import hashlib
import os
import re
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote, unquote, urlsplit

import environ
import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key

from mazesite.serving import sqlite_file

MAX_NAME_LENGTH: Final = 60
DATABASE_POOL_SIZE: Final = 16
# A host that vanishes without closing the connection counts as failed after about 10 s.
POSTGRES_TIMEOUTS: Final = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 5,
    "tcp_user_timeout": 10_000,
}

names_read: set[str] = set()  # so that a misspelt setting can be told from a real one


def text(name: str, default: str = "") -> str:
    names_read.add(name)
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("0", "1", "false", "true"):
        raise ImproperlyConfigured(f"Set {name} to 1 or 0, not {value!r}.")
    return value in ("1", "true")


def count(name: str, default: int, *, least: int = 1) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"Set {name} to a whole number from {least}, not {value!r}.")
    return int(value)


def choice(name: str, *options: str) -> str:
    """The first option is the default."""
    value = text(name, options[0])
    if value not in options:
        raise ImproperlyConfigured(f"Set {name} to {' or '.join(options)}, not {value!r}.")
    return value


def site_name() -> str:
    name = " ".join(text("MAZESITE_NAME", "Mazesite").split())  # a mail's subject is one line
    if len(name) > MAX_NAME_LENGTH:
        raise ImproperlyConfigured(f"Set MAZESITE_NAME to {MAX_NAME_LENGTH} characters or fewer.")
    return name


def site_url() -> str:
    """As a browser writes an origin, or empty."""
    url = text("MAZESITE_URL").lower().rstrip("/")
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", url, re.ASCII):
        raise ImproperlyConfigured(
            f"Set MAZESITE_URL to an address with no path, like https://example.org, not {url!r}."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def email(folder: Path) -> dict[str, Any]:
    """With no mail server, mails go to a folder, for the host to pass on."""
    url = text("MAZESITE_EMAIL_URL")
    if not url:
        backend = "django.core.mail.backends.filebased.EmailBackend"
        return {"EMAIL_BACKEND": backend, "EMAIL_FILE_PATH": folder / "mail"}
    if not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured(
            "MAZESITE_EMAIL_URL must start with smtp+tls://, smtp+ssl:// or smtp://."
        )
    config = _read_url("MAZESITE_EMAIL_URL", environ.Env.email_url_config)
    if not config["EMAIL_HOST"]:
        raise ImproperlyConfigured("MAZESITE_EMAIL_URL needs a host, as in smtp+tls://example.org.")
    usual_port = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[url.partition(":")[0]]
    return config | {"EMAIL_PORT": config["EMAIL_PORT"] or usual_port, "EMAIL_TIMEOUT": 10}


def email_sender() -> str:
    """Relays refuse a sender that is neither the login's own address nor at a real domain."""
    login = unquote(urlsplit(text("MAZESITE_EMAIL_URL")).username or "")
    at_the_site = f"noreply@{urlsplit(site_url()).hostname or 'localhost'}"
    return text("MAZESITE_EMAIL_FROM", login if "@" in login else at_the_site)


def _read_url(name: str, read: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
    _check_url(name)
    return read(text(name))


def _check_url(name: str) -> None:
    """Never quotes the value, which may hold a password."""
    login, _at, _host = text(name).partition("://")[2].rpartition("@")
    user, colon, password = login.partition(":")
    # An @ further on, as in `?user=me@example.org`, follows a port or has no colon before it.
    is_login = colon and "/" not in user and not re.match(r"\d+/[^@]*\?\w+=", password)
    if is_login and (found := re.search(r"[/#?\[\]]", login)):
        raise ImproperlyConfigured(
            f"The password in {name} holds a {found[0]}. Write it as {quote(found[0], safe='')}."
        )
    try:
        if "," not in urlsplit(text(name)).netloc:  # PostgreSQL takes a list of hosts
            urlsplit(text(name)).port  # noqa: B018
    except ValueError:
        raise ImproperlyConfigured(f"The host or the port in {name} cannot be read.") from None


def data_dir() -> Path:
    folder = Path(text("MAZESITE_DATA_DIR", platformdirs.user_data_dir("mazesite"))).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} ({error.strerror}). Set MAZESITE_DATA_DIR to a writable folder."
        ) from error
    return folder.resolve()


def backup_dir(folder: Path) -> Path:
    return Path(text("MAZESITE_BACKUP_DIR") or folder / "backups").expanduser().resolve()


def secret_key(folder: Path) -> str:
    """The configured key, or else one that is made once and kept in the data folder."""
    if configured := text("MAZESITE_SECRET_KEY"):
        return configured
    path = folder / "secret_key"
    if not path.exists():
        # Linking is atomic and never replaces: processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(get_random_secret_key())
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if url.startswith(("postgres://", "postgresql://")):
        config = _read_url("DATABASE_URL", environ.Env.db_url_config)
        pool = {"min_size": 2, "max_size": DATABASE_POOL_SIZE, "timeout": 5}
        config["OPTIONS"] = {**POSTGRES_TIMEOUTS, **config.get("OPTIONS", {}), "pool": pool}
        return config | {"CONN_HEALTH_CHECKS": True}
    if url and not url.startswith("sqlite:///"):
        raise ImproperlyConfigured(
            "DATABASE_URL must start with postgres:// or sqlite:///. Unset it to use SQLite."
        )
    path = Path(url.removeprefix("sqlite:///") or folder / "mazesite.sqlite3").resolve()
    if not url:
        with suppress(OSError):  # it exists, or using it will say what is wrong
            path.touch(0o600, exist_ok=False)  # it will hold sessions and password hashes
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,  # the request pools keep their threads, so nothing leaks
        "OPTIONS": dict(sqlite_file.OPTIONS),
    }


def channel_layers(*site: object) -> dict[str, Any]:
    """No layer at all without Redis: one process needs none.

    `site` is what its workers have in common. All who use a Redis server share its channels.
    """
    url = text("REDIS_URL")
    if not url:
        return {}
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis://, rediss:// or unix://.")
    _check_url("REDIS_URL")
    # RedisChannelLayer drops idle sockets and loses messages when its queues fill.
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    prefix = f"mazesite-{hashlib.sha256(' '.join(map(str, site)).encode()).hexdigest()[:16]}"
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [url], "prefix": prefix}}}


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that others could reach, a home network's first."""
    found = [
        address.ip
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not ip_address(address.ip).is_loopback
    ]
    return sorted(found, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def own_host_names() -> list[str]:
    """The names by which this machine is reached with no DNS set up for it."""
    name = socket.gethostname().split(".")[0].lower()
    local_names = [f"{name}{domain}" for domain in ("", ".local", ".lan", ".home.arpa")]
    own = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    addresses = [*network_addresses(), *(f"[{ip[0]}]" for ip in own if not isinstance(ip, str))]
    return [".localhost", "127.0.0.1", "[::1]", "0.0.0.0", *local_names, *addresses]
