"""Totals, streaks, personal bests and histories."""

from collections.abc import Container, Iterable, Sequence
from typing import Final, TypeVar

from django.db.models import Min, QuerySet
from django.http import Http404

from games.leaderboards.boards import parse
from games.models import (
    Game,
    LayoutVersion,
    Match,
    Player,
    PlayerTotals,
    Seat,
    SiteTotals,
    TileSetVersion,
)
from games.models.match import MAZE_GAMES
from games.models.totals import Totals
from games.played import COLUMNS, Played
from games.rules.engine import Status

TotalsT = TypeVar("TotalsT", bound=Totals)

GAME_ORDER: Final = {game: index for index, game in enumerate(Game.values)}


def count(match: Match, seats: Sequence[Seat]) -> None:
    """Adds a finished match to the totals. The caller holds `games.results.lock`."""
    site = SiteTotals.objects.filter(game=match.game).first() or SiteTotals(game=match.game)
    site.count(
        won=match.status == Status.WON,
        abandoned=match.status == Status.ABANDONED,
        steps=sum(seat.steps for seat in seats),
        time_ms=match.time_ms or 0,
    )
    site.save()
    people = {seat.player_id: seat for seat in seats if seat.player_id}
    held = {t.player_id: t for t in PlayerTotals.objects.filter(game=match.game, player__in=people)}
    for player_id, seat in people.items():
        totals = held.get(player_id) or PlayerTotals(game=match.game, player_id=player_id)
        totals.count(
            won=seat.is_win,
            abandoned=seat.status == Status.ABANDONED,
            steps=seat.steps,
            time_ms=seat.time_ms or match.time_ms or 0,
        )
        totals.extend_streak(won=seat.is_win, day=match.day)
        totals.save()


def by_game(totals: Iterable[TotalsT]) -> list[TotalsT]:
    return sorted(totals, key=lambda each: GAME_ORDER[each.game])


def overall(totals: Sequence[Totals]) -> SiteTotals:
    """The sum over games, in totals that are never saved."""
    names = ("played", "won", "abandoned", "steps", "time_ms")
    return SiteTotals(**{name: sum(getattr(each, name) for each in totals) for name in names})


def player_or_404(name: str) -> Player:
    """Finds a name in any case."""
    try:
        return Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        raise Http404 from None


def history(player: Player) -> QuerySet[Seat]:
    """The player's finished matches that count, the newest first."""
    return player.seats.filter(ended_at__isnull=False).order_by("-ended_at", "-pk")


def fair_wins(player: Player) -> QuerySet[Seat]:
    """Those that are ranked, or will be once the guest signs up."""
    return player.seats.filter(score__isnull=False).order_by()


def personal_bests(player: Player, in_full: Container[str] = tuple(Game)) -> list[Played]:
    """The best fair win of each game, or on each of its boards. All daily mazes count as one."""

    def kind(game: str, board: str) -> str:
        return board if game in in_full and game != Game.DAILY else game

    wins = fair_wins(player)
    lowest = wins.values_list("game", "board").annotate(low=Min("score"))
    scores = {kind(game, board): low for game, board, low in sorted(lowest, key=lambda r: -r[2])}
    seats = wins.filter(game__in=GAME_ORDER, score__in=scores.values())  # as `own_scores` is keyed
    found = [Played(*row) for row in seats.values_list(*COLUMNS)]
    best: dict[str, Played] = {}
    for each in sorted(found, key=lambda each: each.ended_at):  # the earliest of equals stays
        if each.score == scores.get(key := kind(each.game, each.board)):
            best.setdefault(key, each)
    return sorted(best.values(), key=lambda b: (GAME_ORDER[b.game], b.par or b.level or 0, b.board))


def with_design_titles(wins: Sequence[Played]) -> list[tuple[Played, str]]:
    """Pairs fair wins with the titles of admins' designs. Built-in ones go without saying."""
    keys = [
        (LayoutVersion if win.game in MAZE_GAMES else TileSetVersion, parse(win.board).version)
        for win in wins
    ]
    titles: dict[tuple[type, int], str] = {}
    for model in {model for model, version in keys if version}:
        ids = {version for kind, version in keys if kind is model}
        custom = model.objects.filter(pk__in=ids, built_in=False)
        titles |= {(model, pk): title for pk, title in custom.values_list("pk", "design__title")}
    return [(win, titles.get(key, "")) for win, key in zip(wins, keys, strict=True)]


def earlier_best(seat: Seat, *, on_its_board: bool) -> int | None:
    """The score that a fair win had to beat: on its narrowest board, or in its whole game."""
    earlier = Seat.objects.filter(player=seat.player_id, game=seat.game, score__isnull=False)
    earlier = earlier.filter(ended_at__lt=seat.ended_at)
    if on_its_board:
        earlier = earlier.filter(board=seat.board)
    best: int | None = earlier.aggregate(best=Min("score"))["best"]
    return best
