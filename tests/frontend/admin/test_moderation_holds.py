from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from games.accounts import guests, moderation
from games.models import FormerName, Player, Report
from lobbies.lobby import actions
from tests.frontend.admin.staff import client_of
from tests.frontend.admin.test_moderation import PLAYERS, OpenForm, fresh
from tests.support.client import PASSWORD
from tests.support.results import account, finish

LOGIN = {"username": "ann", "password": PASSWORD}
SIGN_UP = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def ann():
    return account("ann", password=PASSWORD)


def open_form(moderator, action, player):
    """Gives the form's address, and what it would send as it stands."""
    chosen = {"action": action, "_selected_action": player.pk, "from_form": "1"}
    url = moderator.post(PLAYERS, chosen).url
    return url, OpenForm(moderator.get(url)).fields


def test_an_old_name_logs_in_and_explains(client, ann):
    for name in ("ann2", "ann3"):
        moderation.rename(ann, name, "Rude")
    assert "ann3" not in client.post("/accounts/login/", LOGIN | {"password": "guess"}).text
    assert Client().post("/api/v1/token/", LOGIN).json()["username"] == "ann3"
    page = client.post("/accounts/login/", LOGIN | {"username": "Ann"}, follow=True)
    assert (page.context["user"], "Your name is now ann3." in page.text) == (ann, True)
    assert client.get("/players/ann/").status_code == 404


def test_an_old_name_is_reserved_for_a_while_and_then_its_new_owners(client, ann):
    moderation.rename(ann, "ann2", "Rude")
    assert "is taken" in client.post("/accounts/signup/", SIGN_UP).text
    with pytest.raises(ValidationError):
        guests.clean_name("Ann")
    for name in ("ann", "ann2"):
        moderation.rename(ann, name, "They may have their own back")
    FormerName.objects.update(reserved_until=timezone.now())
    client.post("/accounts/signup/", SIGN_UP)
    assert Client().post("/api/v1/token/", LOGIN).json()["username"] == "ann"


def test_a_ban_holds_for_its_browser_and_not_for_its_address(client, ann):
    client.post("/lobbies/", {"game": "mall", "name": "Rude"})
    moderation.ban(guest := Player.objects.get(nickname="Rude"), "Spam")
    for way_out in ("/accounts/notices/", "/accounts/logout/"):
        client.post(way_out)
        for path, fields in [("/maze/", {}), ("/accounts/signup/", SIGN_UP | {"username": "new"})]:
            assert "in this browser is banned" in client.post(path, fields).text
    assert Player.objects.count() == 2
    assert Client().post("/maze/").status_code < 400
    client.post("/accounts/login/", LOGIN)
    assert client.post("/maze/").status_code < 400
    client.post("/accounts/logout/")
    assert client.post("/maze/").status_code == 403
    moderation.lift_ban(guest)
    assert client.post("/maze/").status_code < 400


def test_a_ban_holds_for_a_browser_in_which_its_player_tries_to_log_in(client, ann):
    moderation.ban(ann, "Spam")
    client.post("/accounts/login/", LOGIN)
    assert client.post("/maze/").status_code == 403


@pytest.mark.parametrize("days", [None, 20])
def test_changing_a_ban_opens_on_the_ban_as_it_is(boss, ann, days):
    until = days and timezone.now() + timedelta(days=days)
    moderation.ban(ann, "Spam", until)
    url, fields = open_form(boss, "ban", ann)
    assert fields["reason"] == ["Spam"]
    assert boss.post(url, fields | {"reason": "Insults"}).url == f"{PLAYERS}{ann.pk}/change/"
    assert (fresh(ann).banned_until, fresh(ann).ban_reason) == (until, "Insults")


def test_a_ban_form_that_is_sent_again_claims_nothing(boss, ann):
    url, fields = open_form(boss, "ban", ann)
    fields |= {"reason": "Spam"}
    assert "is banned." in boss.post(url, fields, follow=True).text
    moderation.lift_ban(fresh(ann))
    page = boss.get(boss.post(url, fields)["Location"]).text
    assert ("is banned" in page, "not done again" in page) == (False, True)
    assert fresh(ann).is_active


def test_an_address_can_ask_for_a_reason_but_never_act(boss, ann):
    moderation.ban(ann, "Spam")
    assert boss.get(f"{PLAYERS}ask/?action=lift_ban&id={ann.pk}").status_code == 403
    assert boss.get(f"{PLAYERS}ask/?action=rename&id={ann.pk}&name=x&reason=y").status_code == 200
    assert boss.get(f"{PLAYERS}ask/?action=ban&id=x").url == PLAYERS
    assert (fresh(ann).name, fresh(ann).is_active) == ("ann", False)


def test_a_second_report_adds_to_the_first_and_leaves_its_verdict(ann):
    bob = client_of(account("bob"))
    path = f"/matches/{finish(ann, bob.player, game='mall').id}/people/ann/report/"
    bob.post(path, {"reason": "abuse", "note": "First"})
    Report.objects.update(status="dismissed")
    for note in ("Second", "", "Second"):
        page = bob.post(path, {"reason": "abuse", "note": note}, follow=True)
        assert "the moderators have decided" in page.text
    bob.post(path, {"reason": "name"})
    assert list(Report.objects.order_by("pk").values_list("reason", "note", "status")) == [
        ("abuse", "First\n\nSecond", "dismissed"),
        ("name", "", "open"),
    ]


@pytest.mark.parametrize("where", ["games/player", "games/match", "games/report", "lobbies/lobby"])
def test_a_search_finds_a_guest_by_their_shown_name(boss, ann, where):
    guest = Player.objects.create_guest("Seán O'Neil")
    for player in (guest, ann):
        actions.create(player, {"game": "mall"})
        Report.objects.create(reporter=player, accused=boss.player, match=finish(player))
    assert boss.get(f"/admin/{where}/", {"q": "seán o'neil"}).context["cl"].result_count == 1


def test_an_old_delete_page_deletes_nobody_else(client):
    first, second = Player.objects.create_guest("First"), Player.objects.create_guest("Second")
    client.force_login(first)
    page = client.get("/accounts/delete/").context["form"].initial | {"sure": "on"}
    client.force_login(second)
    assert "nothing was deleted" in client.post("/accounts/delete/", page, follow=True).text
    assert Player.objects.count() == 2


def test_ones_own_address_is_no_password(client):
    address = "ann.lee@example.org"
    sign_up = {"username": "ann", "email": address, "password1": address, "password2": address}
    assert "must not be the same" in client.post("/accounts/signup/", sign_up).text
    client.post("/accounts/signup/", sign_up | SIGN_UP)
    other = "lee@example.org"
    for new, status in ((address.upper(), 200), (other, 302)):
        change = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
        assert client.post("/accounts/password/", change).status_code == status
    assert "not be the same" in client.post("/accounts/", {"email": other, "password": other}).text
