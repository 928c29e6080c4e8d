"""The processor time that bots take over one time slot: `python -m tests.bench.bot_planning`."""

from statistics import quantiles
from time import process_time

from games import data
from games.bots import team
from games.bots.simulation.matches import SimulatedMatch
from games.rules.engine import EVERYBODY_HERE
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.levels import LEVELS

MATCHES = 30


def planning_ms(rules, seed):
    table = SimulatedMatch(
        deal(rules, data.tile_set(rules.name), 4, seed, bots=frozenset(range(4)))
    )
    while not table.state.status.is_over:
        table.now += team.slot_ms(table.state, "normal")
        while event := MAGIC_MAZE.tick(table.state, table.now, EVERYBODY_HERE):
            table.state = MAGIC_MAZE.apply(table.state, event)
        before = process_time()
        commands = team.choose(table.state, table.recent, table.now, "normal")
        yield (process_time() - before) * 1000
        for command in commands:
            table.command(*command)


if __name__ == "__main__":
    for rules in (CLASSIC, MALL, LEVELS[7], LEVELS[17]):
        times = [ms for seed in range(MATCHES) for ms in planning_ms(rules, seed)]
        cuts = quantiles(times, n=100)
        figures = f"median {cuts[49]:.2f} ms, p99 {cuts[98]:.2f} ms, worst {max(times):.1f} ms"
        print(f"{rules.name} {rules.level or ''}".ljust(12), figures)
