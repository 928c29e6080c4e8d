"""A log has an end, and a long one is folded once."""

import pytest
from django.db import connection, transaction

from games import kinds
from games.matches import checkpoints, dealing, fold, log, replay
from games.models import Match, TileSet
from games.rules.commands import Leave
from games.rules.engine import EVERYBODY_HERE
from games.rules.maze.checks import MAX_STEP_LIMIT
from tests.support.results import account, played_magic_maze, solved_maze, standard_layout

pytestmark = pytest.mark.django_db


def start(each):
    return None if each.seq else each.engine.tick(each.state, 3000, EVERYBODY_HERE)


@pytest.fixture
def short_logs(monkeypatch):
    def shorten():
        monkeypatch.setattr(fold, "MOST_EVENTS", 3)
        monkeypatch.setattr(fold, "MORE_FOR_A_SEAT", 0)

    return shorten


@pytest.fixture
def folded(monkeypatch):
    """For each row that is folded, how many transactions were open."""
    depths, take = [], fold.Fold.take

    def counted(self, body):
        depths.append(len(connection.atomic_blocks))
        take(self, body)

    monkeypatch.setattr(checkpoints, "LONG_FROM_SEQ", 1)
    monkeypatch.setattr(fold.Fold, "take", counted)
    return depths


def test_the_longest_maze_fits():
    assert fold.MOST_EVENTS + fold.MORE_FOR_A_SEAT > MAX_STEP_LIMIT + 10


@pytest.mark.parametrize("play", [solved_maze, lambda ann: played_magic_maze(ann, game="mall")])
def test_a_match_is_lost_when_its_log_is_full(short_logs, play):
    short_logs()
    match = Match.objects.get(pk=play(account("ann")).pk)
    assert (match.status, match.ending, match.events.count()) == ("lost", "too_long", 4)
    assert match.seats.get().status == "lost"


def test_a_stored_log_replays_whole_however_long_it_is(short_logs):
    match = Match.objects.get(pk=solved_maze(account("ann")).pk)
    before = replay.load(match)
    short_logs()
    assert (replay.load(match), log.load(match).state.status) == (before, "won")


def test_a_second_look_folds_nothing_again(folded):
    match = played_magic_maze(account("ann"), game="mall")
    first = log.load(match)
    folded.clear()
    second = log.load(match)
    assert (folded, second.state, second.seq) == ([], first.state, first.seq)


def test_a_checkpoint_of_rows_that_were_rolled_back_is_not_used(folded):
    tiles = TileSet.objects.get(slug="mall").current
    match = dealing.start(kinds.named("mall"), [account("ann")], tiles)
    with transaction.atomic():
        log.advance(match, start)
        assert log.load(match).state.status == "playing"
        transaction.set_rollback(True)
    assert log.load(match).seq == 0
    other = log.begin(match)
    log.append([row := other.propose(other.engine.decide(other.state, 0, Leave(), 0))])
    assert log.load(match).state == row.state


def test_restarting_a_run_folds_nothing_in_a_transaction(folded):
    ann, outside = account("ann"), len(connection.atomic_blocks)
    log.advance(dealing.start_alone(kinds.MAZE, ann, standard_layout()), start)
    folded.clear()
    dealing.start_alone(kinds.MAZE, ann, standard_layout())
    assert folded == [outside, outside]
