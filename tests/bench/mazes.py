"""How alike Sprints are, and what dealing costs: `python -m tests.bench.mazes`."""

from functools import partial
from statistics import median, quantiles
from time import process_time

from games.rules.maze import fresh
from tests.support.mazes import effort_ms

DEALS = 1000
DAILIES = 200


def timed(name, deal, count):
    deals, times = [], []
    for seed in range(count):
        before = process_time()
        deals.append(deal(seed))
        times.append((process_time() - before) * 1000)
    figures = f"median {median(times):.1f} ms, p99 {quantiles(times, n=100)[98]:.1f} ms"
    print(f"{name:<16}{figures}, worst {max(times):.1f} ms of processor time, over {count}")
    return deals


if __name__ == "__main__":
    timed("Fresh maze", fresh.deal, DEALS)
    sprints = timed("Sprint", fresh.deal_sprint, DEALS)
    timed("Monday's daily", partial(fresh.deal_daily, weekday=0), DAILIES)
    timed("Sunday's daily", partial(fresh.deal_daily, weekday=6), DAILIES)
    efforts = [sum(map(effort_ms, sprint.mazes)) for sprint in sprints]
    least, most = min(efforts), max(efforts)
    print(f"A Sprint's effort: {least} to {most} ms, {100 * (most / least - 1):.2f} % apart")
    pars = [sprint.par for sprint in sprints]
    print(f"Its steps at par: {min(pars)} to {max(pars)}")
