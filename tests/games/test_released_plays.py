"""Matches that releases played. Each is still folded, and played, by the rules of its version."""

import json
from typing import get_args

import pytest

from games import kinds
from games.modes.tutorial import LESSONS
from games.rules.engine import Ending
from games.rules.magic_maze.catalogue import RULESETS
from tests.games.released import assert_holds, read, releases_with
from tests.games.released.takes import begin, perform
from tests.games.released.twists import TWISTS, events

PLAYS = {
    f"{release.name} {play['name']}": play
    for release in releases_with("plays.json.xz")
    for play in read(release / "plays.json.xz")
}
each_play = pytest.mark.parametrize("play", PLAYS.values(), ids=PLAYS)

RELEASED_GAMES = {"maze", "daily", "race", "classic", "mall", "tabletop", "tutorial"}


@each_play
def test_a_log_folds_to_the_same_states_and_result(play):
    fold = begin(play)
    for seen in play["views"]:
        for body in play["log"][fold.seq : seen["seq"]]:
            fold.take(body)
        view = fold.engine.view(fold.state, seen["seat"], seen["now"])
        assert_holds(view, seen["view"], f"after event {fold.seq}, for seat {seen['seat']}: ")
    assert fold.seq == len(play["log"])
    assert_holds(fold.engine.outcome(fold.state), play["outcome"])


@each_play
def test_the_same_commands_lead_to_the_same_events_and_refusals(play):
    """If this fails, a rule has changed for old matches. It needs a new rules version."""
    fold, log = begin(play), events(play)
    for line in play["script"]:
        then = {"code": line["code"], "events": log[fold.seq : line["seq"]], "due": line["due"]}
        bodies, code = perform(fold, line)
        made = [json.loads(body) for body in bodies]
        now = {"code": code, "events": made, "due": fold.engine.due(fold.state)}
        assert_holds(now, then, f"{line}: ")
    assert fold.seq == len(log)


def test_every_released_game_level_and_lesson_is_recorded():
    recorded = {(play["game"], play["level"]) for play in PLAYS.values()}
    assert RELEASED_GAMES <= {game for game, _level in recorded} <= set(kinds.KINDS)
    assert recorded >= {(rules.name, rules.level) for rules in RULESETS.values()}
    assert recorded >= {("tutorial", number) for number in LESSONS}


@pytest.mark.parametrize("level", TWISTS)
def test_a_level_is_won_with_its_twist_in_play(level):
    wins = [play for play in PLAYS.values() if play["name"] == f"tabletop {level} won"]
    assert any(TWISTS[level](play) for play in wins)


@pytest.mark.parametrize("game", ["maze", "classic"])
def test_every_released_kind_of_change_is_recorded(game):
    changes = get_args(kinds.named(game).rules().engine.change_type)
    logged = {each["type"] for p in PLAYS.values() for e in events(p) for each in e["changes"]}
    assert changes
    newer = {"countdown_began"}  # than the recordings
    assert {change.__struct_config__.tag for change in changes} - newer <= logged


def test_every_released_ending_and_every_refusal_by_the_rules_is_recorded():
    released = set(Ending) - {Ending.TOO_LONG}  # which is newer than the recordings
    assert {play["views"][-1]["view"]["ending"] for play in PLAYS.values()} == released
    codes = {line["code"] for play in PLAYS.values() for line in play["script"]}
    assert codes >= {
        *("malformed", "not_your_action", "blocked", "stale"),
        *("not_playing", "silence", "cooldown"),
    }
