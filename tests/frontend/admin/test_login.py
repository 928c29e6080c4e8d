from django.test import Client

from games.models import Player
from tests.frontend.admin.staff import client_of
from tests.support.client import PASSWORD
from tests.support.results import account, finish, guest


def log_in(client, name, password=PASSWORD):
    return client.post("/admin/login/", {"username": name, "password": password}).status_code


def test_a_guest_is_merged_into_staff_who_log_in_and_into_nobody_else():
    sam = account("sam", password=PASSWORD, is_staff=True)
    account("ann", password=PASSWORD)
    browser = client_of(gil := guest("gil"))
    won = finish(gil)
    assert [log_in(browser, *tried) for tried in (["sam", "slip"], ["sam", ""], ["ann"])] == [
        200
    ] * 3
    assert won.seats.get().player == gil
    assert log_in(browser, "sam") == 302
    assert (won.seats.get().player, won.seats.get().unranked) == (sam, "")
    assert not Player.objects.filter(is_guest=True).exists()


def test_it_counts_against_the_limit_on_password_checks(settings):
    settings.LIMITS = settings.LIMITS | {"logins": 1}
    assert [log_in(Client(), name) for name in ("ann", "bob")] == [200, 429]
