"""Keeps the line of results that each beat all before them. Callers hold `endings.lock`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from games.models import Record, Seat
from games.results.boards import RESULT_COLUMNS, Result, listings, parse


def add(results: Iterable[Result]) -> None:
    """Takes results of any age: a guest's old run may turn out to have been a record."""
    candidates = defaultdict(list)
    for result in results:
        for board in listings(result.board):
            if board.keeps_records:
                candidates[board.key].append(result)
    _merge(candidates)


def withdraw(match_id: str) -> None:
    """Takes out a match that is no longer ranked. What it overshadowed may have been a record."""
    for record in Record.objects.filter(match=match_id):
        record.delete()
        board, line = parse(record.board), Record.objects.filter(board=record.board)
        rivals = Seat.objects.filter(game=board.game, score__gte=record.score).exclude(entrant="")
        rivals = rivals.filter(ended_at__gte=record.at).order_by()
        if before := line.filter(score__gt=record.score).order_by("score").first():
            rivals = rivals.filter(score__lt=before.score)
        if after := line.filter(score__lt=record.score).order_by("-score").first():
            rivals = rivals.filter(ended_at__lte=after.at)
        results = (Result(*columns) for columns in rivals.values_list(*RESULT_COLUMNS))
        _merge({record.board: [each for each in results if board in listings(each.board)]})


def unbeaten(results: Iterable[Result]) -> list[Result]:
    """Those that were better than every earlier one, oldest first. A tie takes no record."""
    line: list[Result] = []
    for result in sorted(results, key=lambda result: (result.at, result)):
        if not line or result.score < line[-1].score:
            line.append(result)
    return line


def _merge(candidates: Mapping[str, list[Result]]) -> None:
    held: dict[str, dict[Result, int]] = defaultdict(dict)
    stored = Record.objects.filter(board__in=candidates)
    for pk, score, at, match_id, board in stored.values_list("pk", "score", "at", "match", "board"):
        held[board][Result(score, at, match_id, board)] = pk
    new, beaten = [], []
    for board, results in candidates.items():
        line = set(unbeaten([*held[board], *(each._replace(board=board) for each in results)]))
        new += [Record(**result._asdict()) for result in line - held[board].keys()]
        beaten += [pk for result, pk in held[board].items() if result not in line]
    if beaten:
        Record.objects.filter(pk__in=beaten).delete()
    Record.objects.bulk_create(new)
