"""The child process: a job on standard input, and a line of JSON out for each match played.

It has no Django and no database: at its low priority it must never hold a lock that a move needs.
"""

import os
import sys
from typing import Final

import msgspec

from games.bots.simulation.matches import simulate
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.tiles import TileSet

NICENESS: Final = 10


class Job(msgspec.Struct, frozen=True):
    tile_set: TileSet
    level: int | None
    players: int
    matches: int


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    simulate(
        RULESETS[job.tile_set.ruleset, job.level],
        job.tile_set,
        # The same seeds each time, so that a change in the report is the draft's.
        range(job.matches),
        seats=job.players,
        on_progress=lambda results: print(msgspec.json.encode(results[-1]).decode(), flush=True),
    )


if __name__ == "__main__":
    main()
