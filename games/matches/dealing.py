"""Starts matches."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from games import kinds
from games.accounts import limits
from games.matches import log
from games.matches.fold import Fold
from games.models import Match, Player, Seat
from games.models.content import DesignVersion
from games.rules.commands import Leave
from games.rules.engine import Event
from games.rules.magic_maze.ruleset import CLOCK_MS
from games.traits import Kind, Order, Setup

Lineup = Sequence[Player | None]  # by seat; None is a bot


def new_seed() -> int:
    return secrets.randbits(128)


def bot_seats(lineup: Lineup) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(lineup) if player is None)


@transaction.atomic
def create(
    game: str,
    setup: Setup,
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
    kind, now = kinds.named(game), timezone.now()
    more.setdefault("rules_version", kind.version)
    match = Match.objects.create(
        game=game,
        setup=msgspec.json.encode(setup).decode(),
        par=getattr(setup, "par", None),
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


def start(
    kind: Kind,
    lineup: Lineup,
    design: DesignVersion | None = None,
    *,
    level: int | None = None,
    clock_ms: int | None = CLOCK_MS,
    **more: Any,
) -> Match:
    """Deals a match and stores it. Does not check that the kind takes this many players."""
    assert kind.deal, f"{kind.name} is dealt by its mode"
    drawn = design.value if design else None
    order = Order(new_seed(), len(lineup), bot_seats(lineup), drawn, kind.ruleset(level), clock_ms)
    more |= {"level": level, "custom_clock": clock_ms != CLOCK_MS}
    if kind.design:
        more[kind.design.column] = design
    return create(kind.name, kind.deal(order), lineup, **more)


@transaction.atomic
def start_alone(
    kind: Kind, player: Player, design: DesignVersion | None = None, *, by_token: bool = False
) -> Match:
    """Also abandons the player's last match that was started this way."""
    # The lock makes two starts at once take turns, so that only one run is left open.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    solo_games = kinds.those(lambda each: each.starts_alone)
    open_runs = player.seats.filter(status="playing", match__game__in=solo_games)
    for seat in open_runs.select_related("match"):
        log.advance(seat.match, _leave)
    return start(kind, [player], design, token_of=player if by_token else None)


def _leave(fold: Fold) -> Event[Any] | None:
    result = fold.engine.decide(fold.state, 0, Leave(), fold.now())
    return result if isinstance(result, Event) else None
