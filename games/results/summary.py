"""What a finished match means for whoever looks at it, read from the boards as they stand now."""

from dataclasses import dataclass, field
from datetime import date
from math import inf
from typing import Final, Literal, NamedTuple

from games.models import Match, Player, Seat
from games.models.match import Unranked
from games.results.bests import best_on_each
from games.results.boards import Leaderboard, Period, narrowest_board, parse
from games.results.challenges import Duel, clean_time, duel_of
from games.results.ranks import Ranking, record_of_each
from games.rules.engine import Status

SLIP_STEPS: Final = 2  # one wrong step, and back

NewBest = Literal["pace", "board"]  # of the whole game, or on the match's own board


class Rank(NamedTuple):
    period: Period
    day: date | None  # a day's own board has no other period
    rank: int
    of: int
    is_by_another: bool = False  # the viewer's row there is a better result than this one


@dataclass
class Summary:
    seat: Seat  # the viewer's own, or for a spectator the best placed one
    seats: list[Seat]  # by place
    is_mine: bool
    duel: Duel | None = None  # if it was run against a ghost
    is_record: bool = False  # of the whole game
    board: Leaderboard | None = None  # on which the viewer's fair win is best compared
    ranks: list[Rank] = field(default_factory=list)
    would_rank: int | None = None  # the guest's best, if they signed up
    new_best: NewBest | None = None
    record_on: Leaderboard | None = None  # the widest board whose record this still is
    best_on: Leaderboard | None = None  # the widest on which this still is the viewer's best
    # Ghosts to race in the match's mode, as ids: the viewer's best, and the record.
    best_run: str | None = None
    record_run: str | None = None

    @property
    def has_other_people(self) -> bool:
        return any(each.player_id for each in self.seats if each != self.seat)


def stars(seat: Seat) -> int:
    """For a maze solved unaided: three by a shortest route, two with a slip, and else one."""
    if not seat.par or clean_time(seat) is None:
        return 0
    extra = seat.steps - seat.par
    return 3 if extra == 0 else 2 if extra <= max(SLIP_STEPS, seat.par // 10) else 1


def summarise(match: Match, viewer: Player | None) -> Summary:
    seats = sorted(match.seats.all(), key=lambda seat: (seat.place or inf, not seat.entrant))
    mine = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    # Somebody who left does not speak for how the match went.
    seat = mine or min(seats, key=lambda each: (each.is_bot, each.status == Status.ABANDONED))
    summary = Summary(seat, seats, is_mine=mine is not None, duel=duel_of(seat))
    own = parse(seat.board) if seat.score is not None and match.kind.boards else None
    ghosts = narrowest_board(match, 1)._replace(par=0) if match.can_be_ghost else None
    boards = [each for each in (own, own and own.widest, ghosts) if each]
    records = record_of_each(boards) if boards else {}
    bests = best_on_each(boards, viewer) if boards and viewer else {}
    if ghosts:
        best = bests.get(ghosts)
        summary.best_run, summary.record_run = best.match_id if best else None, records[ghosts]
    if own is None or match.kind.boards is None:
        return summary
    rivalries = [board for board in (own.widest, own) if board.keeps_records]
    summary.record_on = next((each for each in rivalries if records[each] == match.id), None)
    summary.is_record = summary.record_on == own.widest
    if viewer and mine:
        board = summary.board = own.widest if match.kind.boards.ranks_overall else own
        if not match.kind.verdict.by_pace:  # times of different levels or teams do not compare
            rivalries = rivalries[-1:]
        summary.best_on = next((each for each in rivalries if bests[each] == mine), None)
        if summary.best_on:
            is_overall = match.kind.verdict.by_pace and summary.best_on == own.widest
            summary.new_best = "pace" if is_overall else "board"
        if mine.unranked != Unranked.GUEST:
            summary.ranks = _ranks(board, viewer, match)
        elif not board.counts_wins:
            summary.would_rank = Ranking(board).rank_of((bests[board] or mine).score or 0)
    return summary


def _ranks(board: Leaderboard, player: Player, match: Match) -> list[Rank]:
    found = []
    for period in board.periods:
        ranking = Ranking(board, period)
        if period in (Period.TODAY, Period.ALL) and (best := ranking.best_of(player)):
            score, _at, match_id = best
            is_by_another = match_id != match.id and not board.counts_wins
            found.append(
                Rank(period, board.date, ranking.rank_of(score), len(ranking), is_by_another)
            )
    return found
