import json
import re
from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from games import kinds
from games.accounts.notices import unseen
from games.designs.built_ins import designers
from games.matches import dealing
from games.models import AccessChange, Match, Player, Standing, TileSet
from lobbies import closures
from lobbies.live import broadcasts
from lobbies.lobby import actions
from lobbies.models import Lobby
from lobbies.models.closure import Closure
from tests.frontend.admin.staff import begin, client_of
from tests.support.results import account, finish, guest

PLAYERS = "/admin/games/player/"


@pytest.fixture
def act(django_capture_on_commit_callbacks):
    def run(client, url, action, *objects, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            chosen = {"action": action, "_selected_action": [each.pk for each in objects]}
            return client.post(url, chosen | fields, follow=True)

    return run


@pytest.fixture
def moderator():
    player = account("Mod", is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename="change_player"))
    return client_of(player)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def told(player):
    return "\n".join(notice.text % notice.values for notice in unseen(player.pk))


class OpenForm(HTMLParser):
    """The fields that a browser would send from a page's main form."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.select = {}, None
        self.feed(page.text.partition('enctype="multipart/form-data"')[2] or page.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self.select = has["name"] if tag == "select" else self.select
        if tag == "option" and "selected" in has:
            self.fields.setdefault(self.select, []).append(has["value"])
        elif tag == "input" and has["type"] == "checkbox":
            self.fields[has["name"]] = ["on"] * ("checked" in has)
        elif tag == "input" and has["type"] != "submit":
            self.fields.setdefault(has["name"], []).append(has.get("value", ""))


def test_a_stale_form_saves_only_what_was_changed_on_it(boss, act):
    ann = account("Ann")
    url = f"{PLAYERS}{ann.pk}/change/"
    stale = OpenForm(boss.get(url)).fields
    act(boss, PLAYERS, "make_designer", ann)
    act(boss, PLAYERS, "ban", ann, reason="Insults")
    assert boss.post(url, stale | {"email": "ann@example.org"}).status_code == 302
    ann = fresh(ann)
    assert (ann.email, ann.is_active, ann.is_staff) == ("ann@example.org", False, True)
    assert list(ann.groups.all()) == [designers()]

    clash = boss.post(url, stale | {"email": "other@example.org"})
    assert "Somebody changed this to “ann@example.org”" in clash.text
    assert fresh(ann).email == "ann@example.org"
    boss.post(url, OpenForm(clash).fields)
    assert (fresh(ann).email, fresh(ann).is_staff) == ("other@example.org", True)


def test_a_stale_group_form_keeps_anothers_change_of_permissions(boss):
    url = f"/admin/auth/group/{designers().pk}/change/"
    stale, group = OpenForm(boss.get(url)).fields, designers()
    group.permissions.remove(group.permissions.first())
    boss.post(url, stale | {"name": "Artists"})
    assert Group.objects.get(name="Artists").permissions.count() == 7
    assert "Somebody changed this" in boss.post(url, stale | {"permissions": []}).text


def test_the_only_superuser_cannot_demote_themselves(boss):
    url = f"{PLAYERS}{boss.player.pk}/change/"
    boss.post(url, OpenForm(boss.get(url)).fields | {"is_superuser": [], "is_staff": []})
    assert (fresh(boss.player).is_superuser, fresh(boss.player).is_staff) == (True, True)


def test_a_withdrawal_is_explained_to_designer_and_host_and_undone(boss, designer, act):
    begin(designer, "tileset", "Market", TileSet.objects.get(slug="mall")).publish()
    market, host, url = TileSet.objects.get(slug="market"), account("Ann"), "/admin/games/tileset/"
    actions.create(host, {"game": "mall", "tile_set": market})
    act(boss, url, "withdraw", market, reason="Rude name")
    for player in (host, designer.player):
        assert told(player) == "A moderator withdrew “Market” from play. Reason: Rude name"
    assert fresh(market).current is None
    act(boss, url, "reinstate", market)
    assert fresh(market).current.number == 1
    assert "can be played again" in told(host)


def test_players_are_found_by_part_of_their_name(boss):
    wanted = account("Griefer99")
    account("Ann")
    assert list(boss.get(PLAYERS, {"q": "grief"}).context["cl"].result_list) == [wanted]


def test_a_ban_logs_out_frees_seats_and_can_be_lifted(boss, act):
    troll, ann = account("Troll"), account("Ann")
    session = client_of(troll)
    shared, alone = (actions.create(troll, {"game": "mall"}) for _ in range(2))
    actions.join(shared, ann, ready=False)
    assert "For how long" in act(boss, PLAYERS, "ban", troll).text
    act(boss, PLAYERS, "ban", troll, reason="\t", hours=24)
    assert fresh(troll).is_active
    act(boss, PLAYERS, "ban", troll, reason="Insults", hours=24)
    assert timedelta(hours=23) < fresh(troll).banned_until - timezone.now() < timedelta(hours=24)
    assert re.search(r"banned from this site until .* Reason: Insults", told(troll))
    assert AccessChange.objects.filter(player_id=troll.pk)  # which is what closes sockets
    assert session.get("/accounts/").status_code == 302
    assert (fresh(shared).host, shared.seats.count()) == (ann, 1)
    assert not Lobby.objects.filter(pk=alone.pk).exists()
    act(boss, PLAYERS, "lift_ban", troll)
    assert fresh(troll).is_active


def test_nobody_bans_themselves(boss, act):
    assert "You cannot do that to Boss" in act(boss, PLAYERS, "ban", boss.player, reason="Why").text
    assert fresh(boss.player).is_active


def test_a_new_name_is_checked_explained_and_shown_in_lobbies(moderator, monkeypatch, act):
    rude, changed = account("Rude"), []
    account("Ann")
    lobby = actions.create(rude, {"game": "mall"})
    monkeypatch.setattr(broadcasts, "lobby_changed", changed.append)
    assert "is taken" in act(moderator, PLAYERS, "rename", rude, name="ANN", reason="Rude").text
    act(moderator, PLAYERS, "rename", rude, name="Polite", reason="Be kind")
    assert (Player.objects.get_by_natural_key("polite"), changed) == (rude, [lobby])
    assert told(rude) == "A moderator changed your name to Polite. Reason: Be kind"
    assert LogEntry.objects.get().change_message == "Rude is now called Polite. Be kind"


def test_a_moderator_gains_no_power_through_other_accounts(moderator, boss, act):
    ann = account("Ann")
    powers = {"is_superuser": "on", "is_staff": "on", "email": "mod@example.org"}
    moderator.post(f"{PLAYERS}{ann.pk}/change/", {"username": "Ann", "is_active": "on", **powers})
    act(moderator, PLAYERS, "make_designer", ann)
    assert (fresh(ann).is_superuser, fresh(ann).is_staff, fresh(ann).email) == (False, False, "")
    assert moderator.get(f"{PLAYERS}{ann.pk}/password/").status_code == 403
    act(moderator, PLAYERS, "ban", boss.player, reason="Coup")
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


def test_a_lobby_is_found_closed_with_a_reason_and_reopened(boss, act):
    lobby, other = (actions.create(account(name), {"game": "mall"}) for name in ("Ann", "Bob"))
    url = "/admin/lobbies/lobby/"
    assert list(boss.get(url, {"q": "ann"}).context["cl"].result_list) == [lobby]
    actions.add_bots(lobby, lobby.host)
    assert f"Lobby {lobby.code} is closed" in act(boss, url, "close", lobby, reason="Spam").text
    assert list(Lobby.objects.all()) == [other]
    assert told(lobby.host) == f"A moderator closed lobby {lobby.code}. Reason: Spam"
    assert closures.reason_for(lobby.code.lower()) == "Spam"
    act(boss, "/admin/lobbies/closure/", "reopen", Closure.objects.get())
    again = Lobby.objects.get(code=lobby.code)
    assert (again.game, [seat.player for seat in again.seats.all()]) == ("mall", [lobby.host, None])
    assert closures.reason_for(lobby.code) == ""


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
    news = told(Player.objects.get(username="Ann"))
    assert "voided one of your results. Reason: A script" in news
    assert "counts again" in news
