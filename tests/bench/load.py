"""Runs the load generator against one server, and reads the server's cost at each phase."""

import json
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass, replace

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


class Generator:
    """A load generator whose sockets are open, and which plays a turn when told to."""

    def __init__(self, stack, server, rooms, **plan):
        self.server, self.done = server, {"confirmed": {}}
        plan |= {"protocol": server.protocol, "port": server.port, "rooms": server.rooms(rooms)}
        empty_kb = resident_kb(server.pids[0])
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = subprocess.Popen(["node", "generate-load.js"], cwd=PEERS, **pipes)
        self.process = stack.enter_context(process)
        self._tell(plan)
        self._hear("connected")
        self.socket_kb = (resident_kb(server.pids[0]) - empty_kb) / (rooms * SEATS)

    def play(self, windows=1):
        self._tell({"windows": windows})
        measured = []
        for _ in range(windows):
            self._hear("measuring")
            before = cpu_seconds(self.server.pids)
            measured.append(_window(self._hear("measured"), cpu_seconds(self.server.pids) - before))
        self.done = self._hear("done")
        return measured

    def whole_turn(self):
        """Counts CPU from rest to rest, which is exact however late the reports are read."""
        cpu, moves = cpu_seconds(self.server.pids), sum(self.done["confirmed"].values())
        [window] = self.play()
        cpu, moves = (
            cpu_seconds(self.server.pids) - cpu,
            sum(self.done["confirmed"].values()) - moves,
        )
        return replace(window, cpu_us=cpu * 1e6 / moves)

    def count_dropped(self):
        if not self.done["dropped"]:
            self.server.check_stored(self.done["confirmed"])
        return self.done["dropped"]

    def _tell(self, message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def _hear(self, phase):
        report = json.loads(self.process.stdout.readline() or "{}")
        assert report.get("phase") == phase, "The load generator gave up."
        return report


def run(server, rooms, *, seconds=5, windows=1, warm_up=1, **plan):
    """With no `rate` (moves a second in each room), a room moves as soon as its last move is in."""
    with ExitStack() as stack:
        generator = Generator(stack, server, rooms, seconds=seconds, warmUp=warm_up, **plan)
        return Run(generator.play(windows), generator.socket_kb, generator.count_dropped())


def _window(report, cpu):
    return Window(
        moves_per_second=report["moves"] / report["seconds"],
        cpu_us=cpu * 1e6 / max(1, report["moves"]),
        percentiles=tuple(report.get(name, float("inf")) for name in ("p50", "p95", "p99")),
        generator_busy=report["busy"],
        first_move=report["firstMove"],
    )
