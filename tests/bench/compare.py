"""Mazesite beside its peers, in turns, under one load generator."""

from statistics import median

from tests.bench import contenders, load
from tests.bench.contenders import CONTENDERS

ROUNDS = 3
ROW = "{:<41}{:>8}{:>14}{:>8}{:>6}{:>22}{:>9}{:>10}"


def measure(name, rooms, **options):
    print(f"  {name}, {rooms} rooms", flush=True)
    with CONTENDERS[name]() as server:
        return load.run(server, rooms, **options)


def compare(names=tuple(CONTENDERS)):
    flat_out = {name: [] for name in names}
    for _ in range(ROUNDS):
        for name in names:
            flat_out[name] += measure(name, 50, warm_up=2).windows
    steady = {name: measure(name, 250, rate=2, seconds=10, warm_up=2) for name in names}

    print("\nFlat out: 50 rooms, the median of three runs. Steady: 250 rooms at 2 moves/s each.")
    heads = ("moves/s", "range", "µs CPU", "load", "steady p50/p95/p99 ms", "dropped", "KB/socket")
    print(ROW.format("", *heads))
    medians = {}
    for name, windows in flat_out.items():
        rates = [window.moves_per_second for window in windows]
        medians[name] = median(rates)
        print(
            ROW.format(
                name,
                f"{medians[name]:.0f}",
                f"{min(rates):.0f}-{max(rates):.0f}",
                f"{median(window.cpu_us for window in windows):.0f}",
                f"{max(window.generator_busy for window in windows):.0%}",
                "/".join(f"{ms:.1f}" for ms in steady[name].windows[0].percentiles),
                steady[name].dropped,
                f"{steady[name].socket_kb:.0f}",
            )
        )
    print("load: how busy the generator's own core was.\n")
    for ours, theirs in (
        (contenders.UVICORN, contenders.BOARDGAME),
        (contenders.UNDER_DAPHNE, contenders.BOARDGAME),
        (contenders.UNDER_DAPHNE, contenders.CHANNELS),
        (contenders.WITH_STORES, contenders.CHANNELS_REDIS),
    ):
        if {ours, theirs} <= medians.keys():
            print(f"{ours}: {medians[ours] / medians[theirs]:.2f} × {theirs}")
