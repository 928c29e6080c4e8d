import pytest

from games import kinds
from games.matches import dealing, log
from games.models import Match, MazeLayout, Player
from games.rules.commands import Leave
from games.rules.engine import EVERYBODY_HERE

pytestmark = pytest.mark.django_db


def new_run(name):
    layout = MazeLayout.objects.get().current
    return dealing.start_alone(kinds.MAZE, Player.objects.create_user(name), layout)


def starting(fold):
    return fold.propose(fold.engine.tick(fold.state, fold.now(), EVERYBODY_HERE))


def leaving(fold):
    return fold.propose(fold.engine.decide(fold.state, 0, Leave(), fold.now()), "bye")


def test_of_two_writers_at_one_seq_the_second_loses_and_its_batch_goes_on():
    contested, other = new_run("ann"), new_run("ben")
    first, second = log.load(contested), log.load(contested)
    assert log.append([starting(first)]) == {contested.id}
    assert log.append([leaving(second), leaving(log.load(other))]) == {other.id}
    assert dict(Match.objects.values_list("id", "status")) == {
        contested.id: "playing",
        other.id: "abandoned",
    }
    assert log.heads([contested.id, other.id]) == {contested.id: 1, other.id: 1}


def test_a_result_that_cannot_be_stored_takes_its_event_with_it(monkeypatch):
    match = new_run("ann")
    monkeypatch.setattr(log.endings, "store", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        log.append([leaving(log.load(match))])
    assert not match.events.exists()


def test_event_times_never_decrease_when_the_hosts_clock_goes_back():
    fold = log.load(new_run("ann"))
    fold.created_s -= 100
    fold.accept(starting(fold))
    fold.created_s += 600
    assert leaving(fold).entry.at == fold.state.now >= 100_000
