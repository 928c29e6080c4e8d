"""Results as they are shown: the result screen, the daily maze's share text, and live matches."""

from collections.abc import Sequence
from typing import Any, Final
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.templatetags.durations import duration
from games.models import Game, Match, Record, Seat
from games.models.match import Unranked
from games.modes import daily
from games.results import bests
from games.results.boards import NS_PER_MS, Board, Period, parse
from games.results.played import Played
from games.results.query import parameters
from games.results.ranks import Ranking, Row

LIVE_SHOWN: Final = 6
SQUARES_IN_A_ROW: Final = 10

register = template.Library()


@register.simple_tag(takes_context=True)
def result_of(context: Any, match: Match) -> dict[str, Any]:
    """The viewer's own result, or for a spectator the best placed one."""
    seats = sorted(match.seats.all(), key=lambda seat: (seat.place or 99, not seat.entrant))
    user = context["request"].user
    mine = next((seat for seat in seats if seat.player and seat.player == user), None)
    seat = mine or next((seat for seat in seats if not seat.is_bot), seats[0])
    result: dict[str, Any] = {"seat": seat, "is_mine": mine is not None, "seats": seats}
    result["extra_steps"] = seat.steps - match.par if match.par else 0
    if mine and mine.board:
        result |= _standing(match, mine) | {"new_best": _new_best(match, mine)}
    if seat.entrant:
        result["is_record"] = Record.objects.filter(match=match).exists()
    return result


def _standing(match: Match, seat: Seat) -> dict[str, Any]:
    """The player's ranks on the board that the match is best compared on."""
    board = Board(Game.MAZE) if match.game == Game.MAZE else parse(seat.board)
    found: dict[str, Any] = {"board_query": urlencode(parameters(board, match.tile_set))}
    assert seat.player
    assert seat.score is not None
    if seat.unranked == Unranked.GUEST:
        return found | {"would_rank": not board.counts_wins and Ranking(board).rank_of(seat.score)}
    rankings = [Ranking(board, period) for period in board.periods if period is not Period.WEEK]
    found["ranks"] = [
        (board.date or ranking.period.label, ranking.rank_of(best[0]), len(ranking))
        for ranking in rankings
        if (best := ranking.best_of(seat.player))
    ]
    return found


def _new_best(match: Match, seat: Seat) -> str:
    def beats(*, on_its_board: bool) -> bool:
        earlier = bests.earlier_best(seat, on_its_board=on_its_board)
        return earlier is None or (seat.score or 0) < earlier

    if match.is_maze and beats(on_its_board=False):
        return _("New best pace")
    if match.game in (Game.DAILY, Game.RACE) or not beats(on_its_board=True):
        return ""
    return _("New best for par %d") % match.par if match.par else _("New best")


@register.simple_tag
def share_text(request: HttpRequest, seat: Seat) -> str:
    """Its squares show how many steps were over par, but not which, nor any direction."""
    match = seat.match
    assert match.par
    if seat.is_win:
        verdict = _("%(time)s, %(steps)d steps, par %(par)d")
        squares = "🟩" * match.par + "🟧" * (seat.steps - match.par)
    else:
        verdict, squares = _("Not solved, par %(par)d"), "🟥" * seat.steps
    rows = range(0, len(squares), SQUARES_IN_A_ROW)
    streak = daily.totals_of(seat.player).current_streak
    lines = [
        _("Mazesite daily maze %s") % match.day + (_(" (practice)") if match.is_practice else ""),
        verdict % {"time": duration(seat.time_ms), "steps": seat.steps, "par": match.par},
        *(squares[start : start + SQUARES_IN_A_ROW] for start in rows),
        ngettext("Streak: %d day", "Streak: %d days", streak) % streak if streak else "",
        request.build_absolute_uri(reverse("daily")),
    ]
    return "\n".join(filter(None, lines))


@register.simple_tag
def live_matches() -> list[Match]:
    return list(Match.objects.on_air().with_seats()[:LIVE_SHOWN])


@register.filter
def pace(seat: Seat | Played | Row) -> str:
    """A Maze win's time for each step of par, in ms."""
    return f"{(seat.score or 0) / NS_PER_MS:.1f}"


@register.filter
def board_name(board: Board) -> str:
    """What follows the game's name in a board's. A line breaks only between the parts."""
    players = ngettext("%d player", "%d players", board.players)
    parts = (
        board.par and _("par %d") % board.par,
        board.level and _("level %d") % board.level,
        board.players and players % board.players,
        board.date and date_format(board.date),
        board.bots and _("with bots"),
    )
    return "".join(" · " + part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts if part)


@register.filter
def at_index(items: Sequence[Any], index: int | None) -> Any:
    return "" if index is None else items[index]
