"""Two server processes on one database and one Redis."""

from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from tests.support.client import Client
from tests.support.services import Redis
from tests.support.site import Site

UVICORN = ("--server", "uvicorn")
# These tests crowd a day's play into seconds, from one address.
NO_LIMITS = {"MAZESITE_SOCKET_MESSAGES_PER_SECOND": "10000"} | {
    f"MAZESITE_LIMIT_{name.upper()}": "100000" for name in settings.LIMITS
}


def at_once(*jobs):
    """Runs each job in a thread of its own, and gives their results."""
    with ThreadPoolExecutor(len(jobs)) as threads:
        return [future.result() for future in [threads.submit(job) for job in jobs]]


def on(site, player):
    """The same account, talking to this server."""
    return Client(site, player.name, player.token)


class Cluster:
    """`a` and `b` have a port each, so that a test chooses its worker. SQLite if no URL."""

    def __init__(self, folder, database_url="", servers=((), UVICORN), **environment):
        self.redis = Redis()
        environment |= {"DATABASE_URL": database_url, "REDIS_URL": self.redis.url, **NO_LIMITS}
        self.a, self.b = self.sites = [Site(folder, *each, **environment) for each in servers]

    def __enter__(self):
        for site in self.sites:
            site.start()
        return self

    def __exit__(self, *_error):
        for site in self.sites:
            site.stop()
        self.redis.stop()

    def seat_two(self):
        """A started Mall match: its id, its two players, and their sockets on `a` and `b`."""
        players = host, friend = self.a.sign_up(), self.b.sign_up()
        match_id = host.start_match([friend], game="mall", private=True, clock_seconds=None)
        sockets = [player.socket(match_id) for player in players]
        for socket in sockets:
            socket.wait_for_start()
        return match_id, players, sockets
