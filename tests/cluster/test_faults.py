"""Short fault rounds, and proof that their checker can fail. `soak.py` is the long round."""

import copy
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.cluster.faults import checker, rounds

HASTY = {
    "command": (sys.executable, "-m", "tests.cluster.faults.hasty_server"),
    "PYTHONPATH": str(Path(__file__).parents[2]),
}


def play(staging, faults, only=None):
    """The report, and one match as it was stored and as its players saw it."""
    with staging as stage:
        if only:
            stage = stage._replace(faults={only: stage.faults[only]})
        fault_round = rounds.Round(stage, seed=7, tables=3, clock_seconds=6)
        report = fault_round.run(faults, moves=100 * faults)
        records = fault_round.tables[0].records[:3]
        return report, checker.Stored.read(stage.sites[0], records[0].match_id), records


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The rounds mostly wait, so they run side by side."""
    folder = tmp_path_factory.mktemp
    with ThreadPoolExecutor() as threads:
        yield {
            "sqlite": threads.submit(play, rounds.one_process(folder("sqlite")), 4),
            "hasty": threads.submit(
                play, rounds.one_process(folder("hasty"), **HASTY), 4, "kill a worker"
            ),
        }


def check_round(report, kinds_of_fault):
    assert report.problems == []
    assert len(report.faults) == kinds_of_fault
    assert report.refused["stale"]
    assert report.resent


def test_no_fault_loses_an_acknowledged_move_on_sqlite(played):
    check_round(played["sqlite"].result()[0], 4)


@pytest.mark.long
def test_nor_in_production(tmp_path):
    check_round(play(rounds.production(tmp_path), 9)[0], 9)


def test_the_checker_catches_a_server_that_acknowledges_before_it_stores(played):
    report, _, _ = played["hasty"].result()
    assert "an acknowledged move was lost" in {kind for kind, _ in report.problems}


def repeat_a_move(stored, record):
    move = next(e for e in map(json.loads, stored.log) if e["id"] and e["seat"] == record.seat)
    stored.log.append(json.dumps(move | {"seq": len(stored.log) + 1}))


TAMPERING = {
    "a move was stored twice": repeat_a_move,
    "a refused move was stored": lambda _, r: r.refused.update({min(r.acknowledged): "stale"}),
    "a client saw an event that is not the log's": lambda s, r: r.events.append((1, s.log[1])),
    "a client missed an event": lambda _, r: r.gaps.append(3),
    "a client's board is not the replay's": lambda _, r: r.boards[-1].pieces.update(green=[9, 9]),
    "a client did not reach the end": lambda _, r: setattr(r.boards[-1], "seq", 1),
    "a match did not end once": lambda s, _: s.log.pop(),
    "a result is not the replay's": lambda s, _: s.seats.pop(),
    "the log has a hole": lambda s, _: s.log.pop(1),
}


@pytest.mark.parametrize("problem", TAMPERING)
def test_the_checker_notices(played, problem):
    _, stored, records = copy.deepcopy(played["sqlite"].result())
    TAMPERING[problem](stored, max(records, key=lambda record: len(record.acknowledged)))
    assert problem in {kind for kind, _ in checker.match_problems(stored, records)}
