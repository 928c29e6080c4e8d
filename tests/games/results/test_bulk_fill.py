import pytest

from games.models import Band, Record, Seat, Standing
from games.results import records, standings
from games.results.boards import RESULT_COLUMNS, Result
from tests.bench.everything.results import fill


def of_people(model):
    return model.objects.exclude(board__endswith="programs=1")


def stored():
    return (
        set(of_people(Standing).values_list("period", "board", "entrant", "score", "at", "match")),
        set(of_people(Band).exclude(size=0).values_list("period", "board", "floor", "size")),
        set(Record.objects.values_list("board", "score", "at", "match")),
    )


@pytest.mark.django_db
def test_the_benchmark_stores_the_boards_that_the_site_would():
    fill(results=300, players=8)
    filled = stored()
    assert all(filled)
    for model in (Standing, Band, Record):
        model.objects.all().delete()
    ranked = Seat.objects.exclude(entrant="")
    for game, entrant in set(ranked.values_list("game", "entrant")):
        standings.rebuild(game, entrant)
    records.add(Result(*columns) for columns in ranked.values_list(*RESULT_COLUMNS))
    assert stored() == filled
