"""Starts matches."""

import secrets
from collections.abc import Container, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any, Final, cast

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import kinds
from games.accounts import limits
from games.kind_types import Kind, Order, Setup
from games.matches import access, log
from games.matches.fold import Fold
from games.models import Match, Player, Seat
from games.models.design import DesignVersion
from games.models.match import Unranked
from games.rules.commands import Leave
from games.rules.engine import CLOCK_MS, DESERTED_AFTER_MS, Event

DEALT_FIELDS: Final = ("rules_version", "level", "layout_id", "tile_set_id", "is_fresh")

Lineup = Sequence[Player | None]  # by seat; None is a bot
Dealt = tuple[Setup, dict[str, Any]]  # a start, and the match's columns that follow from it


def new_seed() -> int:
    return secrets.randbits(128)


def bot_seats(lineup: Lineup) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(lineup) if player is None)


def seed_of_day(kind: Kind, day: date) -> int:
    """The same on every worker, and known to nobody who lacks the site's secret key."""
    digest = salted_hmac(__name__, f"{kind.name} {day}", algorithm="sha256").digest()
    return int.from_bytes(digest[:16])


def create(
    game: str,
    setup: Setup,
    lineup: Lineup,
    *,
    programs: Container[int] = (),
    is_limited: bool = True,
    starts_at: datetime | None = None,
    wait_ms: int = 0,
    **more: Any,
) -> Match:
    """Stores a start that has been dealt. `more` fills the match's other columns.

    `programs` are the ids of the players who act by API token. With `starts_at`, the
    countdown ends at that moment. Otherwise it may wait up to `wait_ms` for everybody's page.
    If it `is_limited`, it counts against its first player's limit.
    """
    if is_limited and (starter := next(filter(None, lineup), None)):
        limits.spend("matches", starter.pk)
    kind, now = kinds.named(game), timezone.now()
    more.setdefault("rules_version", kind.version)
    if starts_at:
        countdown_ms = max(1, (starts_at - now) // timedelta(milliseconds=1))
        setup = msgspec.structs.replace(cast(Any, setup), countdown_ms=countdown_ms)
    elif wait_ms and more["rules_version"] == kind.version:  # earlier rules know no wait
        setup = msgspec.structs.replace(cast(Any, setup), wait_ms=wait_ms)
    longest_ms = wait_ms + setup.countdown_ms + (setup.clock_ms or DESERTED_AFTER_MS)
    match = Match(
        game=game,
        setup=msgspec.json.encode(setup).decode(),
        par=kind.rules(more["rules_version"]).engine.par(setup),
        with_bots=bool(setup.bots),
        created_at=now,
        starts_at=now + timedelta(milliseconds=setup.countdown_ms),
        sweep_at=now + timedelta(milliseconds=longest_ms),
        **more,
    )
    seats = [
        Seat(
            match=match,
            index=index,
            player=player,
            is_bot=player is None,
            by_token=player is not None and player.pk in programs,
        )
        for index, player in enumerate(lineup)
    ]
    with transaction.atomic():
        match.save(force_insert=True)
        Seat.objects.bulk_create(seats)
    return match


def start(
    kind: Kind,
    lineup: Lineup,
    design: DesignVersion | None = None,
    *,
    level: int | None = None,
    clock_ms: int | None = CLOCK_MS,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    **more: Any,
) -> Match:
    """Deals a match and stores it. Does not check that the kind takes this many players.

    A given seed repeats a deal. If anybody may have seen that one, pass `unranked` too.
    """
    if kind.is_daily:
        day = timezone.now().date()
        seed = seed_of_day(kind, day)
        more |= {"day": day, "is_practice": access.have_seen(filter(None, lineup), kind, day)}
    setup, columns = _deal(kind, lineup, design, level, clock_ms, options or {}, seed)
    return create(kind.name, setup, lineup, **more | columns)


def _deal(
    kind: Kind,
    lineup: Lineup,
    design: DesignVersion | None,
    level: int | None,
    clock_ms: int | None,
    options: Mapping[str, Any],
    seed: int | None,
) -> Dealt:
    assert kind.deal, f"{kind.name} is dealt by its mode"
    is_fresh = bool(options.get("fresh") and kind.design and kind.design.can_be_fresh)
    design = None if is_fresh else design
    order = Order(
        seed=new_seed() if seed is None else seed,
        seats=len(lineup),
        bots=bot_seats(lineup),
        design=design.value if design else None,
        ruleset=kind.ruleset(level),
        clock_ms=clock_ms,
        options=options,
    )
    columns: dict[str, Any] = {kind.design.column: design} if kind.design else {}
    columns |= {"level": level, "custom_clock": clock_ms != CLOCK_MS, "is_fresh": is_fresh}
    return kind.deal(order), columns


def again(match: Match, lineup: Lineup, *, clock_ms: int | None = CLOCK_MS, **more: Any) -> Match:
    """The deal of a match once more, by the same rules. It is never ranked."""
    setup, columns = _deal_again(match, lineup, clock_ms)
    return create(match.game, setup, lineup, **columns | more)


def _deal_again(match: Match, lineup: Lineup, clock_ms: int | None) -> Dealt:
    assert match.kind.deal_again, f"{match.game} cannot be dealt again"
    order = Order(0, len(lineup), bot_seats(lineup), None, match.rules, clock_ms)
    columns = {name: getattr(match, name) for name in DEALT_FIELDS}
    columns |= {"unranked": Unranked.SEEN, "custom_clock": clock_ms != CLOCK_MS}
    return match.kind.deal_again(setup_of(match), order), columns


def setup_of(match: Match) -> Any:
    """The stored start, with its `seed`. It is secret until the match ends."""
    return msgspec.json.decode(match.setup, type=match.engine.setup_type)


def start_alone(
    kind: Kind,
    player: Player,
    design: DesignVersion | None = None,
    *,
    by_token: bool = False,
    fresh: bool = False,
    ghost: Match | None = None,
) -> Match:
    """Also abandons the player's last match that was started this way.

    With a `ghost`, that match's deal is run again.
    """
    # With no fixed layout, a run may be given up for another at any time, so there are many more.
    limits.spend("matches" if design and not (fresh or ghost) else "runs", player.pk)
    if ghost:
        setup, columns = _deal_again(ghost, [player], CLOCK_MS)
    else:
        setup, columns = _deal(kind, [player], design, None, CLOCK_MS, {"fresh": fresh}, None)
    programs = [player.pk] if by_token else []
    match = create(
        kind.name, setup, [player], programs=programs, is_limited=False, ghost=ghost, **columns
    )
    # Of two starts at once, the later to commit sees both, so one run is left open.
    solo_games = kinds.where(lambda each: each.starts_alone)
    running = Match.objects.played_by(player).filter(game__in=solo_games)
    for earlier in running.order_by("-created_at", "pk")[1:]:
        log.advance(earlier, _leave)
    return match


def _leave(fold: Fold) -> Event[Any] | None:
    result = fold.engine.decide(fold.state, 0, Leave(), fold.now())
    return result if isinstance(result, Event) else None
