"""A player's personal bests."""

from collections.abc import Container, Sequence

from django.db.models import Min, QuerySet

from games import kinds
from games.models import Player, Seat
from games.results.boards import Leaderboard, listings, parse
from games.results.query import versions_of


def fair_wins(player: Player) -> QuerySet[Seat]:
    """Those that are ranked, or will be once the guest signs up."""
    return player.seats.filter(score__isnull=False).order_by()


def personal_bests(player: Player, in_full: Container[str] = kinds.KINDS) -> list[Seat]:
    """The best fair win of each game, or on each of its boards. All days count as one."""

    def group(game: str, board: str) -> str:
        return board if game in in_full and not parse(board).day else parse(board).widest.key

    wins = fair_wins(player)
    lowest = wins.values_list("game", "board").annotate(low=Min("score")).order_by("-low")
    scores = {group(game, board): low for game, board, low in lowest}
    best: dict[str, Seat] = {}
    for seat in sorted(wins.filter(score__in=scores.values()), key=lambda seat: seat.ended_at or 0):
        if seat.score == scores.get(key := group(seat.game, seat.board)):
            best.setdefault(key, seat)  # the earliest of equals
    games = list(kinds.KINDS)
    return sorted(
        best.values(), key=lambda b: (games.index(b.game), b.par or b.level or 0, b.board)
    )


def boards_won_on(player: Player, game: str) -> dict[str, int]:
    """The player's best score on each narrowest board of a game, by its key."""
    return dict(fair_wins(player).filter(game=game).values_list("board").annotate(Min("score")))


def best_on(board: Leaderboard, player: Player) -> Seat | None:
    """The win that is the player's row on an all-time board, or would be if they had an account."""
    return best_on_each([board], player)[board]


def best_on_each(boards: Sequence[Leaderboard], player: Player) -> dict[Leaderboard, Seat | None]:
    """The same for boards of one game, in two queries."""
    game, lows = boards[0].game, {}
    won = boards_won_on(player, game)
    for board in boards:
        lows[board] = min((won[key] for key in won if board in listings(key)), default=None)
    scores = {*lows.values()} - {None}
    found = fair_wins(player).filter(game=game, board__in=won, score__in=scores)
    wins = sorted(found, key=lambda seat: (seat.ended_at, seat.match_id))
    return {
        board: next(
            (win for win in wins if win.score == low and board in listings(win.board)), None
        )
        for board, low in lows.items()
    }


def with_design_titles(wins: Sequence[Seat]) -> list[tuple[Seat, str]]:
    """Pairs fair wins with the titles of admins' designs. Built-in ones go without saying."""
    keys = [(win.game, parse(win.board).version) for win in wins]
    titles: dict[tuple[str, int], str] = {}
    for game in {game for game, version in keys if version}:
        custom = versions_of(game).filter(pk__in={version for _, version in keys}, built_in=False)
        titles |= {(game, pk): title for pk, title in custom.values_list("pk", "design__title")}
    return [(win, titles.get(key, "")) for win, key in zip(wins, keys, strict=True)]
