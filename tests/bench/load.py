"""Runs the load generator against one server, and reads the server's cost at each phase."""

import json
import subprocess
from dataclasses import dataclass

from tests.bench.contenders import PEERS
from tests.bench.processes import cpu_seconds, resident_kb

SEATS = 4


@dataclass
class Window:
    moves_per_second: float
    cpu_us: float  # of the server and its stores, for each move
    percentiles: tuple  # p50, p95 and p99, in ms
    generator_busy: float  # near 1, the generator is the limit
    first_move: int  # how many moves a match had made when the window began


@dataclass
class Run:
    windows: list
    socket_kb: float
    dropped: int


def run(server, rooms, *, rate=None, seconds=5, windows=1, warm_up=1, **more):
    """With no `rate` (moves a second in each room), a room moves as soon as its last move is in."""
    plan = {"protocol": server.protocol, "port": server.port, "rooms": server.rooms(rooms)}
    plan |= {"rate": rate, "seconds": seconds, "windows": windows, "warmUp": warm_up, **more}
    empty_kb, measured, done = resident_kb(server.pids[0]), [], None
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", "generate-load.js"], cwd=PEERS, **pipes) as generator:
        json.dump(plan, generator.stdin)
        generator.stdin.close()
        for report in map(json.loads, generator.stdout):
            if report["phase"] == "connected":
                socket_kb = (resident_kb(server.pids[0]) - empty_kb) / (rooms * SEATS)
            elif report["phase"] == "measuring":
                cpu_before = cpu_seconds(server.pids)
            elif report["phase"] == "measured":
                measured.append(_window(report, cpu_seconds(server.pids) - cpu_before))
            else:
                done = report
    assert done, "The load generator gave up."
    if not done["dropped"]:
        server.check_stored(done["confirmed"])
    return Run(measured, socket_kb, done["dropped"])


def _window(report, cpu):
    return Window(
        moves_per_second=report["moves"] / report["seconds"],
        cpu_us=cpu * 1e6 / max(1, report["moves"]),
        percentiles=tuple(report.get(name, float("inf")) for name in ("p50", "p95", "p99")),
        generator_busy=report["busy"],
        first_move=report["firstMove"],
    )
