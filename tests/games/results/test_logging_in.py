"""Logging in never takes a result from an account."""

import pytest

from games import kinds
from games.models import Record, Seat
from games.modes import daily
from games.results import revisions
from tests.support.results import account, finish, guest, solve

pytestmark = pytest.mark.django_db


def results_of(player):
    ranked = Seat.objects.filter(player=player).exclude(entrant="")
    return set(ranked.values_list("match", flat=True)), set(Record.objects.values_list("match"))


def test_a_daily_that_was_opened_as_a_guest_leaves_the_accounts_rank_and_record():
    ann, phone = account("ann"), guest("phone")
    daily.start(phone)
    won = solve(daily.start(ann))
    revisions.merge_results(phone, ann)
    assert results_of(ann) == ({won.id}, {(won.id,)})


def test_a_team_mate_keeps_the_daily_that_was_a_guests_second():
    ann, bob, phone = account("ann"), account("bob"), guest("phone")
    today = {"game": kinds.DAILY_MALL.name, "day": daily.today()}
    own, bobs = finish(ann, account("cy"), **today), finish(bob, phone, **today)
    revisions.merge_results(phone, ann)
    phone.delete()
    assert (results_of(ann)[0], results_of(bob)[0]) == ({own.id}, {bobs.id})
