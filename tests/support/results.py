"""Finished matches, made in the database without a server or a wait."""

from datetime import timedelta
from types import SimpleNamespace

from django.db import transaction
from django.utils import timezone

from games import kinds
from games.bots import suggest
from games.matches import dealing, endings, log
from games.models import Match, MazeLayout, Player, Seat, TileSet
from games.rules.commands import Act
from games.rules.engine import EVERYBODY_HERE, Event, Outcome, SeatOutcome, Status
from tests.support.play import shortest_way


def account(name, **more):
    return Player.objects.create_user(name, **more)


def guest(name):
    return account(name, is_guest=True)


def standard_layout():
    return MazeLayout.objects.get(slug="standard").current


def finish(*lineup, **how):
    """A result with no log. None in the lineup is a bot. In a race, the first seat is first."""
    match = end(*lineup, **how)
    endings.announce()
    return match


@transaction.atomic
def end(*lineup, game="maze", time_ms=5000, status="won", par=10, steps=None, at=None, **more):
    """The same, as a crash would leave it: over, but not yet announced."""
    by_token, token_seat = more.pop("by_token", False), more.pop("token_seat", 0)
    effort_ms = more.pop("effort_ms", None)
    created_at = (at or timezone.now()) - timedelta(milliseconds=time_ms)
    kind = kinds.named(game)
    is_team = kind.verdict.is_shared
    has_layout = kind.design and not more.get("is_fresh")
    if is_team:
        more = {"tile_set": kind.design and TileSet.objects.get(slug=game).current, **more}
    else:
        more = {"par": par, "layout": standard_layout() if has_layout else None, **more}
    more.setdefault("rules_version", kind.version)
    match = Match.objects.create(game=game, created_at=created_at, starts_at=created_at, **more)
    outcomes = []
    for index, player in enumerate(lineup):
        Seat.objects.create(match=match, index=index, player=player, is_bot=player is None)
        won, place = status == "won", None if is_team else index + 1
        time = time_ms + (index if place else 0) if won else None
        made = par if steps is None else steps
        outcomes.append(
            SeatOutcome(Status(status), time, made, place if won else None, "", effort_ms)
        )
    match.seats.filter(index=token_seat).update(by_token=by_token)
    state = SimpleNamespace(status=Status(status), ending=None, now=time_ms)
    endings.store(match.id, state, Outcome(time_ms, None in lineup, tuple(outcomes)))
    return Match.objects.get(pk=match.id)


def play(match, choose, gap_ms=200):
    """Plays a real log to its end. `choose(state, now)` gives a seat and its command, or None."""
    now = 0

    def next_event(fold):
        nonlocal now
        while not fold.state.status.is_over:
            if event := fold.engine.tick(fold.state, now, EVERYBODY_HERE):
                return event
            now += gap_ms
            if event := fold.engine.tick(fold.state, now, EVERYBODY_HERE):
                return event
            choice = fold.state.status is Status.PLAYING and choose(fold.state, now)
            if choice and isinstance(event := fold.engine.decide(fold.state, *choice, now), Event):
                return event
        return None

    log.advance(match, next_event)
    return Match.objects.get(pk=match.id)


def solve(match, gap_ms=200):
    """Every runner in turn takes the shortest way."""

    def choose(state, _now):
        seat = next(i for i, runner in enumerate(state.runners) if not runner.status.is_over)
        view = {"grid": state.setup.layout.grid, "position": state.runners[seat].position}
        return seat, Act(shortest_way(view)[0])

    return play(match, choose, gap_ms)


def solved_maze(player):
    return solve(dealing.start_alone(kinds.MAZE, player, standard_layout()))


def played_magic_maze(*lineup, game="classic", level=None):
    """Played with the bots' choices."""
    tile_set = TileSet.objects.get(slug=game).current
    return play(dealing.start(kinds.named(game), lineup, tile_set, level=level), suggest)
