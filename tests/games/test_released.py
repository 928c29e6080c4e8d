"""Matches as releases have stored them. The files in `released/` are never changed."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from games.matches.fold import Fold
from games.models import Match

STORED = [
    match
    for path in sorted(Path(__file__).with_name("released").glob("matches-*.json.gz"))
    for match in json.loads(gzip.decompress(path.read_bytes()))
]


def holds(now, then):
    """Whether all that was there still is. Fields may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def test_every_game_has_a_stored_match():
    assert {match["game"] for match in STORED} >= {"maze", "race", "classic", "mall", "tabletop"}


@pytest.mark.parametrize("match", STORED, ids=lambda match: match["game"])
def test_a_stored_log_folds_to_what_it_did_when_it_was_played(match):
    fold = Fold(
        "stored", Match(game=match["game"], rules_version=1).engine, match["setup"], created_s=0
    )
    for body in match["log"]:
        fold.take(body)
    view = as_json(fold.engine.view(fold.state, 0, fold.state.now))
    if "rules" in view:
        view["rules"]["brief"] = match["view"]["rules"]["brief"]  # wording may change
    assert holds(view, match["view"])
    assert holds(as_json(fold.engine.outcome(fold.state)), match["outcome"])
