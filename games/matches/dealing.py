"""Starts matches."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from games.accounts import limits
from games.matches import log
from games.matches.fold import Fold
from games.models import Game, LayoutVersion, Match, Player, Seat, TileSetVersion
from games.rules.commands import Leave
from games.rules.engine import Event
from games.rules.magic_maze import deal as magic_maze
from games.rules.magic_maze.ruleset import CLOCK_MS, Ruleset
from games.rules.maze import state as maze

Lineup = Sequence[Player | None]  # by seat; None is a bot


def new_seed() -> int:
    return secrets.randbits(128)


def bot_seats(lineup: Lineup) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(lineup) if player is None)


@transaction.atomic
def create(
    game: Game,
    setup: maze.Setup | magic_maze.Setup,
    lineup: Lineup,
    *,
    token_of: Player | None = None,
    **more: Any,
) -> Match:
    """Stores a start that has been dealt. `more` fills the match's other columns.

    `token_of` is the player whose API token asked for the match, if one did.
    """
    if starter := next(filter(None, lineup), None):
        limits.spend("matches", starter.pk)
    now = timezone.now()
    match = Match.objects.create(
        game=game,
        setup=msgspec.json.encode(setup).decode(),
        par=setup.par if isinstance(setup, maze.Setup) else None,
        with_bots=bool(setup.bots),
        created_at=now,
        starts_at=now + timedelta(milliseconds=setup.countdown_ms),
        sweep_at=now + timedelta(milliseconds=setup.countdown_ms + (setup.clock_ms or 0)),
        **more,
    )
    Seat.objects.bulk_create(
        Seat(
            match=match,
            index=index,
            player=player,
            is_bot=player is None,
            by_token=player is not None and player == token_of,
        )
        for index, player in enumerate(lineup)
    )
    return match


@transaction.atomic
def start_maze(player: Player, layout: LayoutVersion, *, by_token: bool = False) -> Match:
    # The lock makes two starts at once take turns, so that only one run is left open.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    open_runs = Seat.objects.filter(player=player, status="playing", match__game=Game.MAZE)
    for seat in open_runs.select_related("match"):
        log.advance(seat.match, _leave)
    setup = maze.deal_solo(layout.value, new_seed())
    return create(Game.MAZE, setup, [player], layout=layout, token_of=player if by_token else None)


def _leave(fold: Fold) -> Event[Any] | None:
    result = fold.engine.decide(fold.state, 0, Leave(), fold.now())
    return result if isinstance(result, Event) else None


def start_race(lineup: Lineup, layout: LayoutVersion, **more: Any) -> Match:
    setup = maze.deal_race(layout.value, new_seed(), len(lineup), bot_seats(lineup))
    return create(Game.RACE, setup, lineup, layout=layout, **more)


def start_magic_maze(
    lineup: Lineup,
    rules: Ruleset,
    tile_set: TileSetVersion,
    *,
    clock_ms: int | None = CLOCK_MS,
    **more: Any,
) -> Match:
    """Does not check that the ruleset takes this many players."""
    setup = magic_maze.deal(
        rules, tile_set.value, len(lineup), new_seed(), bots=bot_seats(lineup), clock_ms=clock_ms
    )
    more |= {"level": rules.level, "tile_set": tile_set, "custom_clock": clock_ms != CLOCK_MS}
    return create(Game(rules.name), setup, lineup, **more)
