"""A player's personal bests."""

from collections.abc import Container, Sequence

from django.db.models import Min, QuerySet

from games.models import (
    Game,
    LayoutVersion,
    Player,
    Seat,
    TileSetVersion,
)
from games.models.match import MAZE_GAMES
from games.results.boards import parse
from games.results.played import COLUMNS, Played
from games.results.totals import GAME_ORDER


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
