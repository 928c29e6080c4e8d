"""The CPU time that a running server and its database take to open each socket, and to answer."""

import typing
from functools import partial
from itertools import cycle

from lobbies import protocol
from lobbies.consumers import routing
from tests.bench.everything.figures import Figure, sample
from tests.bench.processes import cpu_seconds_by_pid, with_children
from tests.support.client import Socket

SOCKETS = {
    "matches/{long}/": "mover",
    "matches/{long_over}/": "host",
    "matches/{won}/?result": "host",
    "lobbies/{code}/": "host",
    "lobbies/?language=en-gb": "host",
    "parties/{crowd}/": "player",
    "queue/": "host",
}
FIELDS = {
    "chat": {"text": "Hello"},
    "signal": {"seat": 0},
    "point": {"at": [0, 0]},
    "vote": {"motion": "resume"},
}
ANSWERS = {"sync": "snapshot", "heartbeat": "heartbeat"}


def connect(site, path, session):
    headers = {"Cookie": f"sessionid={session}", "Origin": site.url}
    socket = Socket(f"{site.socket_url}/ws/{path}", additional_headers=headers)
    if path.endswith("?result"):
        socket.expect(type="result")
    ask(socket, "heartbeat")
    return socket


def ask(socket, kind, **fields):
    """Gives the code of the refusal, if it is one."""
    sent = socket.send(kind, **fields)
    answer = socket.expect(**{"type": ANSWERS[kind]} if kind in ANSWERS else {"id": sent})
    return answer.get("code", "")


def measure(site, database_pids, sessions, names, samples):
    unopened = [
        route
        for route in routing.sockets(None, None).routes[:-1]
        if not any(route.pattern.match(f"ws/{p.format(**names).split('?')[0]}") for p in SOCKETS)
    ]
    assert not unopened, f"Nothing times these sockets: {unopened}"

    def timed(work):
        before = cpu_seconds_by_pid(list(with_children([site.process.pid, *database_pids])))
        note = work()
        used = sum(now - before[pid] for pid, now in cpu_seconds_by_pid(before).items())
        return Figure(1000 * used, note or "")

    def visit(path, role):
        connect(site, path.format(**names), sessions[role]).close()

    figures = {
        f"Open /ws/{path}": sample(partial(timed, partial(visit, path, role)), samples)
        for path, role in SOCKETS.items()
    }
    kinds = {each.__struct_config__.tag for each in typing.get_args(protocol.ClientMessage)}
    with connect(site, f"matches/{names['long']}/", sessions["mover"]) as socket:
        moves = cycle(names["moves"])

        def send(kind):
            return ask(socket, kind, **next(moves) if kind == "act" else FIELDS.get(kind, {}))

        for kind in sorted(kinds - {"leave"}):
            figures[f"Send {kind}"] = sample(partial(timed, partial(send, kind)), samples)
        figures["Send leave"] = timed(partial(send, "leave"))  # it can be said only once
    return figures
