"""A program's view of a running site: the REST API and the sockets."""

import itertools
import json
import time

import httpx
import msgspec
from websockets.sync.client import connect

PATIENCE_S = 30
PASSWORD = "turn left at the fountain"
_ids = itertools.count(1)
_name_numbers = itertools.count(100_001)  # of one width, so that no name is the start of another


def new_name(stem="player"):
    """Numbered, since random letters now and then spell a word that the site refuses."""
    return f"{stem}_{next(_name_numbers)}"


class Socket:
    """Keeps every frame that it has read in `frames`."""

    def __init__(self, url, **options):
        options |= {"proxy": None, "open_timeout": PATIENCE_S, "max_queue": None}
        self.connection = connect(url, **options).__enter__()
        self.frames = []

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.close()

    def close(self):
        self.connection.close()

    def send(self, type, **fields):
        """Sends a message, and gives its id."""
        fields.setdefault("id", f"c{next(_ids)}")
        self.connection.send(json.dumps({"type": type, **fields}))
        return fields["id"]

    def receive(self, timeout=PATIENCE_S):
        self.frames.append(json.loads(self.connection.recv(timeout)))
        return self.frames[-1]

    def expect(self, timeout=PATIENCE_S, **fields):
        """The next frame that has these fields."""
        deadline = time.monotonic() + timeout
        while True:
            frame = self.receive(max(0, deadline - time.monotonic()))
            if fields.items() <= frame.items():
                return frame

    def ask(self, type, **fields):
        """Sends a command, and gives its answer."""
        return self.expect(id=self.send(type, **fields))

    def act(self, act):
        """Makes an action, given as the rules' `Act` or as an entry of `legal`."""
        return self.ask("act", **msgspec.to_builtins(act))

    def snapshot(self):
        self.send("sync")
        return self.expect(type="snapshot")

    def wait_for_start(self):
        """The first snapshot that is past the countdown."""
        snapshot = self.snapshot()
        if snapshot["state"]["status"] != "countdown":
            return snapshot
        self.expect(kind="started")
        return self.snapshot()

    def events(self):
        return [frame for frame in self.frames if frame["type"] == "event"]


class Client:
    """One account, or nobody. Requests that fail raise, unless they go through `http`."""

    def __init__(self, site, name=None, token=None):
        self.site, self.name, self.token = site, name, token
        self.headers = {"Authorization": f"Token {token}"} if token else {}
        self.http = httpx.Client(
            base_url=f"{site.url}/api/v1/",
            headers=self.headers,
            timeout=PATIENCE_S,
            trust_env=False,
            verify=False,  # plain HTTP; loading the certificates would only take time
        )

    def get(self, path, **params):
        return self._json(self.http.get(path, params=params))

    def post(self, path, **body):
        return self._json(self.http.post(path, json=body))

    @staticmethod
    def _json(response):
        assert response.is_success, f"{response.status_code} {response.text}"
        return response.json()

    def socket(self, match_id, site=None):
        """A match's socket, with its first frame read into `first`."""
        socket = self.open(f"/ws/matches/{match_id}/", site)
        socket.first = socket.receive()
        return socket

    def open(self, path, site=None):
        return Socket((site or self.site).socket_url + path, additional_headers=self.headers)

    def start_match(self, others=(), bots=0, **options):
        """Hosts a lobby, seats the others and bots in order, and gives the match's id."""
        code = self.post("lobbies/", **options)["code"]
        for other in others:
            other.post(f"lobbies/{code}/join/")
        for _ in range(bots):
            self.post(f"lobbies/{code}/bots/")
        return self.post(f"lobbies/{code}/start/")["match"]
