"""Plain SQL reads and writes just what the ORM does."""

import pytest
from django.db import IntegrityError
from django.utils import timezone

from games.models import CacheVersion, LayoutVersion, Match, Player, Seat, Standing, plain
from games.modes import daily
from tests.support.results import account, solve, solved_maze

pytestmark = pytest.mark.django_db


def columns(row):
    return [repr(getattr(row, field.attname)) for field in row._meta.concrete_fields]


def test_rows_are_read_with_the_same_values_and_types():
    ann = account("ann")
    solved_maze(ann)
    solve(daily.start(ann))
    for model in (Match, Seat, Player, Standing, LayoutVersion):
        rows = model.objects.all()
        assert rows
        for row in rows:
            assert columns(plain.by_key(model, row.pk)) == columns(row)


def test_times_are_written_and_compared_as_the_orm_does():
    match, now = solved_maze(account("ann")), timezone.now()
    match.ended_at = now
    plain.update(match, ["ended_at"])
    assert Match.objects.filter(ended_at=now).get() == match
    assert plain.select(Match, "ended_at = %s", now) == [match]


def test_a_row_is_replaced_only_if_that_is_asked_for():
    plain.insert(CacheVersion("a", "1"), CacheVersion("b", "1"))
    plain.insert(CacheVersion("b", "2"), CacheVersion("c", "2"), or_replace=["scope"])
    found = CacheVersion.objects.filter(scope__in="abc").values_list("scope", "token")
    assert dict(found) == {"a": "1", "b": "2", "c": "2"}
    assert plain.select(CacheVersion, f"scope IN {plain.among([])}") == []
    with pytest.raises(IntegrityError):
        plain.insert(CacheVersion("a", "3"))
