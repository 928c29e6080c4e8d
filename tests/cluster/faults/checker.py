"""Holds what is stored against the clients' own records."""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

import msgspec

from games import kinds
from games.matches.fold import Fold
from tests.cluster.faults.record import Board


class Stored(NamedTuple):
    """All that the database holds of one match."""

    game: str
    setup: str
    status: str
    seats: list  # (status, steps)
    log: list

    @classmethod
    def read(cls, site, match_id):
        [match] = site.query("SELECT game, setup, status FROM games_match WHERE id = %s", match_id)
        seats = 'SELECT status, steps FROM games_seat WHERE match_id = %s ORDER BY "index"'
        log = "SELECT body FROM games_matchevent WHERE match_id = %s ORDER BY seq"
        bodies = [body for (body,) in site.query(log, match_id)]
        return cls(*match, site.query(seats, match_id), bodies)


def problems(site, records):
    """Each is a kind and a detail."""
    by_match = defaultdict(list)
    for record in records:
        by_match[record.match_id].append(record)
    for (match_id,) in site.query("SELECT id FROM games_match"):
        if match_id not in by_match:
            yield "a match that nobody was told of", match_id
    for match_id, seen in by_match.items():
        for kind, detail in match_problems(Stored.read(site, match_id), seen):
            yield kind, f"{match_id}: {detail}"


def match_problems(stored, records):
    events = [json.loads(body) for body in stored.log]
    if [event["seq"] for event in events] != list(range(1, len(events) + 1)):
        yield "the log has a hole", len(events)
        return
    fold, boards = _replay(stored)
    copies = Counter((event["seat"], event["id"]) for event in events)
    for record in records:
        yield from _answers(record, copies)
        yield from _order(record, stored.log, boards)
    yield from _ending(stored, events, fold)


def _replay(stored):
    """The fold at the log's end, and the board after each event."""
    fold = Fold("", kinds.named(stored.game).rules().engine, stored.setup, created_s=0)
    boards = {}
    for body in [None, *stored.log]:
        if body:
            fold.take(body)
        view = fold.engine.view(fold.state, None, fold.state.now)
        shown = {key: view[key] for key in ("status", "heroes", "runners") if key in view}
        boards[fold.seq] = Board.of(fold.seq, json.loads(msgspec.json.encode(shown)))
    return fold, boards


def _answers(record, copies):
    for command_id in record.acknowledged:
        if (count := copies[record.seat, command_id]) != 1:
            kind = "a move was stored twice" if count else "an acknowledged move was lost"
            yield kind, f"seat {record.seat}, {command_id}"
    for command_id, code in record.refused.items():
        if copies[record.seat, command_id]:
            yield "a refused move was stored", f"seat {record.seat}, {command_id}, {code}"


def _order(record, log, boards):
    for seq, frame in record.events:
        if log[seq - 1 : seq] != [frame]:
            yield "a client saw an event that is not the log's", f"seat {record.seat}, {seq}"
    for seq in record.gaps:
        yield "a client missed an event", f"seat {record.seat}, before {seq}"
    for board in record.boards:
        if board != boards.get(board.seq):
            yield "a client's board is not the replay's", f"seat {record.seat}, {board}"
    if record.boards[-1].seq != len(log):
        yield "a client did not reach the end", f"seat {record.seat}"


def _ending(stored, events, fold):
    endings = [e["seq"] for e in events for change in e["changes"] if change["type"] == "ended"]
    if endings != [len(events)]:
        yield "a match did not end once", endings
        return
    seats = [(seat.status, seat.steps) for seat in fold.engine.outcome(fold.state).seats]
    if (stored.status, stored.seats) != (fold.state.status, seats):
        yield "a result is not the replay's", (stored.status, stored.seats)
