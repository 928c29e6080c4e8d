import json

import pytest
from django.contrib.auth.models import Permission

from games import kinds
from games.matches import dealing
from games.models import AccessChange, Match, Player, Standing, TileSet
from lobbies import actions, notices
from lobbies.models import Lobby
from tests.games.admin.staff import client_of
from tests.support.results import account, finish, guest

PLAYERS = "/admin/games/player/"


@pytest.fixture
def act(django_capture_on_commit_callbacks):
    def run(client, url, action, *objects):
        with django_capture_on_commit_callbacks(execute=True):
            chosen = {"action": action, "_selected_action": [each.pk for each in objects]}
            return client.post(url, chosen, follow=True)

    return run


@pytest.fixture
def moderator():
    player = account("Mod", is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename="change_player"))
    return client_of(player)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def test_players_are_found_by_part_of_their_name(boss):
    wanted = account("Griefer99")
    account("Ann")
    assert list(boss.get(PLAYERS, {"q": "grief"}).context["cl"].result_list) == [wanted]


def test_a_ban_logs_out_frees_seats_and_can_be_lifted(boss, act):
    troll, ann = account("Troll"), account("Ann")
    session = client_of(troll)
    shared, alone = (actions.create(troll, {"game": "mall"}) for _ in range(2))
    actions.join(shared, ann, ready=False)
    act(boss, PLAYERS, "ban", troll)
    assert AccessChange.objects.filter(player_id=troll.pk)  # which is what closes sockets
    assert session.get("/accounts/").status_code == 302
    assert (fresh(shared).host, shared.seats.count()) == (ann, 1)
    assert not Lobby.objects.filter(pk=alone.pk).exists()
    act(boss, PLAYERS, "lift_ban", troll)
    assert fresh(troll).is_active


def test_nobody_bans_themselves(boss, act):
    assert "You cannot do that to Boss" in act(boss, PLAYERS, "ban", boss.player).text
    assert fresh(boss.player).is_active


def test_a_new_name_is_checked_and_shown_in_lobbies(
    moderator, monkeypatch, django_capture_on_commit_callbacks
):
    rude, told = account("Rude"), []
    account("Ann")
    lobby = actions.create(rude, {"game": "mall"})
    monkeypatch.setattr(notices, "lobby_changed", told.append)
    url = f"{PLAYERS}{rude.pk}/change/"
    assert "is taken" in moderator.post(url, {"username": "ANN", "is_active": "on"}).text
    with django_capture_on_commit_callbacks(execute=True):
        moderator.post(url, {"username": "Polite", "is_active": "on"})
    assert (Player.objects.get_by_natural_key("polite"), told) == (rude, [lobby])


def test_a_moderator_gains_no_power_through_other_accounts(moderator, boss, act):
    ann = account("Ann")
    powers = {"is_superuser": "on", "is_staff": "on", "email": "mod@example.org"}
    moderator.post(f"{PLAYERS}{ann.pk}/change/", {"username": "Ann", "is_active": "on", **powers})
    act(moderator, PLAYERS, "make_designer", ann)
    assert (fresh(ann).is_superuser, fresh(ann).is_staff, fresh(ann).email) == (False, False, "")
    assert moderator.get(f"{PLAYERS}{ann.pk}/password/").status_code == 403
    act(moderator, PLAYERS, "ban", boss.player)
    assert fresh(boss.player).is_active


def test_one_action_makes_a_designer_of_an_account_but_not_of_a_guest(boss, act):
    ann, visitor = account("Ann"), guest("Guest-1")
    assert "must sign up first" in act(boss, PLAYERS, "make_designer", ann, visitor).text
    assert client_of(fresh(ann)).get("/admin/games/tileset/add/").status_code == 200
    assert not fresh(visitor).is_staff


def test_an_admin_can_add_an_account(boss):
    password = "turn left at the fountain"
    fields = {"username": "Ann", "password1": password, "password2": password}
    assert boss.post(f"{PLAYERS}add/", fields, follow=True).status_code == 200
    assert Player.objects.get(username="Ann").check_password(password)


def test_a_lobby_is_found_by_a_player_and_closed(boss, act):
    lobby, other = (actions.create(account(name), {"game": "mall"}) for name in ("Ann", "Bob"))
    url = "/admin/lobbies/lobby/"
    assert list(boss.get(url, {"q": "ann"}).context["cl"].result_list) == [lobby]
    assert f"Lobby {lobby.code} is closed" in act(boss, url, "close", lobby).text
    assert list(Lobby.objects.all()) == [other]


def test_a_running_match_keeps_its_secrets(boss):
    tile_set = TileSet.objects.get(slug="mall").current
    match = dealing.start(kinds.MALL, [account("Ann")], tile_set)
    setup = json.loads(match.setup)
    for url in ("", f"{match.pk}/change/"):
        page = boss.get(f"/admin/games/match/{url}").text
        assert match.get_absolute_url() in page
        assert str(setup["seed"]) not in page
        assert setup["stack"][0]["id"] not in page
    assert boss.get("/admin/games/match/", {"setup__contains": "seed"}).status_code == 400
    boss.post(f"/admin/games/match/{match.pk}/judge/", {"reason": "Early"})
    assert not fresh(match).is_void


def test_a_match_is_found_by_player_and_links_to_its_replay(boss):
    ann = account("Ann")
    match = finish(ann)
    finish(account("Bob"))
    for query in ({"q": "ann"}, {"q": match.pk}, {"seats__player": ann.pk}):
        page = boss.get("/admin/games/match/", query)
        assert list(page.context["cl"].result_list) == [match]
    assert f"/matches/{match.pk}/replay/" in page.text


def test_a_result_is_voided_with_a_reason_and_restored(boss, designer):
    match = finish(account("Ann"))
    url = f"/admin/games/match/{match.pk}/judge/"
    assert designer.post(url, {"reason": "Spite"}).status_code == 403
    assert "Give a reason" in boss.post(url, {"reason": " "}, follow=True).text
    assert Standing.objects.exists()
    assert "This result is void" in boss.post(url, {"reason": "A script"}, follow=True).text
    assert (Match.objects.get().void_reason, Standing.objects.exists()) == ("A script", False)
    boss.post(url, {"restore": ""})
    assert (fresh(match).is_void, Standing.objects.exists()) == (False, True)
