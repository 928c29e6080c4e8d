"""What a finished match means for whoever looks at it: their ranks, and whether it was a best."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from games.models import Match, Player, Record, Seat
from games.models.match import Unranked
from games.results.bests import earlier_best
from games.results.boards import Board, Period, parse
from games.results.ranks import Ranking

NewBest = Literal["pace", "board"]  # of the whole game, or on the match's own board


class Rank(NamedTuple):
    period: Period
    day: date | None  # a day's own board has no other period
    rank: int
    of: int


@dataclass
class Summary:
    seat: Seat  # the viewer's own, or for a spectator the best placed one
    seats: list[Seat]  # by place
    is_mine: bool
    is_record: bool = False
    board: Board | None = None  # on which the viewer's fair win is best compared
    ranks: list[Rank] = field(default_factory=list)
    would_rank: int | None = None  # if a guest signed up
    new_best: NewBest | None = None

    @property
    def extra_steps(self) -> int:
        return self.seat.steps - self.seat.par if self.seat.par else 0


def summarise(match: Match, viewer: Player | None) -> Summary:
    seats = sorted(match.seats.all(), key=lambda seat: (seat.place or 99, not seat.entrant))
    mine = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    seat = mine or next((seat for seat in seats if not seat.is_bot), seats[0])
    summary = Summary(seat, seats, is_mine=mine is not None)
    summary.is_record = bool(seat.entrant) and Record.objects.filter(match=match).exists()
    boards = match.kind.boards
    if viewer and mine and mine.score is not None and boards:
        board = summary.board = parse(mine.board)
        if boards.ranks_overall:
            board = summary.board = Board(match.game, fresh=board.fresh)
        summary.new_best = _new_best(mine)
        if mine.unranked != Unranked.GUEST:
            summary.ranks = _ranks(board, viewer)
        elif not board.counts_wins:
            summary.would_rank = Ranking(board).rank_of(mine.score)
    return summary


def _ranks(board: Board, player: Player) -> list[Rank]:
    rankings = [Ranking(board, period) for period in board.periods if period is not Period.WEEK]
    return [
        Rank(ranking.period, board.date, ranking.rank_of(best[0]), len(ranking))
        for ranking in rankings
        if (best := ranking.best_of(player))
    ]


def _new_best(seat: Seat) -> NewBest | None:
    def beats(*, on_its_board: bool) -> bool:
        earlier = earlier_best(seat, on_its_board=on_its_board)
        return earlier is None or (seat.score or 0) < earlier

    if seat.kind.verdict.by_pace and beats(on_its_board=False):
        return "pace"
    return "board" if parse(seat.board).keeps_records and beats(on_its_board=True) else None
