"""`mazesite serve`: everything that it takes to be online."""

import os
import socket
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, Final

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection, connections

from games.models import Player
from mazesite import environment, static_files
from mazesite.backups import automatic
from mazesite.serving import migrating, open_files, sqlite_file

LOOPBACK: Final = ("127.0.0.1", "::1", "localhost")


class Command(BaseCommand):
    help = "Backs up and migrates if needed, and serves pages, static files, API and sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets friends in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
        parser.add_argument("--workers", type=int, default=1, help="needs uvicorn and REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, server: str, workers: int, **_: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.CHANNEL_LAYERS:
            raise CommandError("Several workers need Redis to hear each other. Set REDIS_URL.")
        if workers > 1 and server != "uvicorn":
            raise CommandError("Daphne runs one worker. Add --server uvicorn.")
        if settings.DEBUG and host not in LOOPBACK:
            raise CommandError("Debug pages would show secrets to others. Unset MAZESITE_DEBUG.")
        if connection.vendor == "sqlite":
            path = Path(connection.settings_dict["NAME"])
            self._claim = sqlite_file.claim(path, shared=bool(settings.CHANNEL_LAYERS))
        listener = self.listen(host, port)
        try:
            migrating.migrate(self.say)
            has_admin = Player.objects.filter(is_superuser=True).exists()
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {error}\nCheck DATABASE_URL.") from error
        connections.close_all()
        if not settings.DEBUG:
            static_files.collect()
        self.announce(host, listener.getsockname()[1], has_admin)
        if limit := open_files.raise_limit():
            self.say(f"Each worker may open {limit:,} files and connections.")
        automatic.start()
        if server == "daphne":
            from mazesite.serving import under_daphne

            under_daphne.run(listener)
        else:
            from mazesite.serving import under_uvicorn

            under_uvicorn.run(listener, workers)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()

    def listen(self, host: str, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both_families = host == "::" and socket.has_dualstack_ipv6()
        try:
            listener = socket.create_server(
                (host, port), family=family, backlog=2048, dualstack_ipv6=both_families
            )
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host} port {port}: {error}. Try another --host or --port."
            ) from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
        return listener

    def announce(self, host: str, port: int, has_admin: bool) -> None:
        everywhere = host in ("0.0.0.0", "::")
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.say(f"{settings.SITE_NAME} is at http://{f'[{here}]' if ':' in here else here}:{port}")
        if settings.SITE_URL:
            self.say(f"Share this address: {settings.SITE_URL}")
        elif everywhere:
            urls = [f"http://{address}:{port}" for address in environment.network_addresses()]
            for url in urls:
                self.say(f"Share this address with friends: {url}")
            if urls and not settings.NETWORK_URL:
                # Workers that start later read the environment.
                settings.NETWORK_URL = os.environ["MAZESITE_NETWORK_URL"] = urls[0]
        if not settings.SITE_URL.startswith("https://") and (
            settings.SITE_URL or host not in LOOPBACK
        ):
            self.say(
                "This is plain HTTP: others on the network can read passwords. Guests need none. "
                "For HTTPS, see docs/operating.md."
            )
        self.say(f"Data folder: {settings.DATA_DIR}")
        if settings.KEEP_BACKUPS:
            self.say(f"Daily backups: {settings.BACKUP_DIR}")
        if not has_admin:
            self.say("There is no admin yet. To make one: mazesite createsuperuser")
