"""A design's page, the gallery, and what is kept off the site's own boards."""

from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone
from PIL import Image

from games import data
from games.accounts import notices
from games.designs import gallery, plays
from games.designs.layouts import LAYOUTS
from games.designs.tile_sets import TILE_SETS
from games.models import (
    Exhibit,
    MazeLayout,
    Player,
    Rating,
    Record,
    SearchTerm,
    Standing,
    TileSet,
)
from games.results import badges, revisions
from lobbies.lobby import actions
from lobbies.models import Lobby, Party
from lobbies.tables.errors import LobbyError
from tests.frontend.workshop.making import (
    QUEUE,
    decide,
    draw,
    in_gallery,
    listed,
    match_at,
    press,
    publish,
    run,
    win,
)
from tests.support.client import PASSWORD
from tests.support.results import account, finish


def times(client, design):
    page = client.get(design.get_absolute_url())
    return [(best.player.name, best.seat.match_id) for best in page.context["times"]]


def told(client):
    return [str(notice) for notice in notices.current(client.player.pk)]


def own_mall(maker, ruleset="mall"):
    design = TILE_SETS.create_own(data.tile_set(ruleset), maker)
    design.publish(data.tile_set(ruleset))
    return TileSet.objects.get(pk=design.pk)


def test_the_link_works_at_once_and_a_friends_time_arrives(ann, bob, client):
    assert client.get(draw(ann).design.get_absolute_url()).status_code == 404
    design = publish(ann, "<Snake>").design
    run(bob, design, 600)
    best, _slower = run(bob, design, 400), run(bob, design, 500)
    finish(bob.player, layout=design.current, status="lost")
    page = client.get(design.get_absolute_url())
    assert (page.context["exhibit"].plays, page.context["exhibit"].win_percent) == (4, 75)
    assert times(client, design) == [("Bob", best.id)]
    assert told(ann) == ["Bob beat “<Snake>”!"]
    for url in (design.get_absolute_url(), f"/maze/?layout={design.slug}", f"/matches/{best.id}/"):
        text = client.get(url).text
        assert ("<bdi>&lt;Snake&gt;</bdi>" in text, "by <bdi>Ann</bdi>" in text) == (True, True)
    picture = client.get(f"{design.get_absolute_url()}preview.png").content
    assert Image.open(BytesIO(picture)).size == (1200, 630)


def test_only_fair_wins_on_this_version_are_best_times(ann, bob):
    editor = publish(ann)
    design = editor.design
    run(bob, design, 1)
    finish(bob.player, layout=design.current, by_token=True)
    assert times(ann, design) == []
    slow, fast = run(bob, design, 600), run(bob, design, 400)
    revisions.void(fast, "cheating")
    assert times(ann, design) == [("Bob", slow.id)]
    editor.drawing["start"] = [3, 1]
    win(editor)
    editor.publish()
    assert times(ann, design) == []


def test_a_guests_time_follows_them_when_they_log_in(ann, client):
    design = publish(ann).design
    best = run(client, design)
    account("Kim", password=PASSWORD)
    client.post("/accounts/login/", {"username": "Kim", "password": PASSWORD})
    assert times(ann, design) == [("Kim", best.id)]


def test_players_designs_feed_no_board_record_rating_badge_streak_or_level(ann, bob):
    design, player = publish(ann).design, bob.player
    run(bob, design)
    finish(player, ann.player, game="race", layout=design.current)
    finish(player, game="tabletop", level=1, tile_set=own_mall(ann.player, "tabletop").current)
    assert set(player.seats.values_list("unranked", "score", "board")) == {("workshop", None, "")}
    finish(ann.player, layout=design.current, by_token=True)
    assert bob.get("/api/v1/results/").json()["results"] == []
    assert not any(model.objects.exists() for model in (Standing, Record, Rating))
    assert not any(each.done for each in badges.progress(player))
    assert not player.cleared.exists()
    assert not any(each.best_streak for one in (ann, bob) for each in one.player.totals.all())
    assert "Snake" not in bob.get("/leaderboards/?game=maze").text


def test_the_gallery_takes_the_makers_wish_and_a_moderators_yes(ann, bob, mod):
    editor = publish(ann)
    design = editor.design
    decide(mod, design, "agree")
    assert "Snake" not in in_gallery(bob)
    press(ann, design, "list")
    assert "Snake" not in in_gallery(bob)
    assert design.slug not in bob.get("/api/v1/layouts/").text
    assert "Snake" in mod.get(QUEUE).text
    decide(mod, design, "agree")
    assert in_gallery(bob)[0] == "Snake"
    assert design.slug in bob.get("/api/v1/layouts/").text
    assert told(ann) == ["“Snake” is now in the gallery!"]
    decide(mod, design, "refuse", reason="Too easy")
    assert in_gallery(bob, q="snake") == []
    assert bob.get(design.get_absolute_url()).status_code == 200


def test_a_change_that_no_moderator_has_seen_is_never_in_the_gallery(ann, bob, mod):
    editor = listed(ann, mod, "Snake")
    editor.drawing["title"] = "Second"
    editor.save()
    assert in_gallery(bob)[0] == "Snake"
    editor.publish()
    seen = Exhibit.objects.get(layout=editor.design).asked_at.isoformat()
    editor.drawing["title"] = "Third"
    editor.publish()
    assert "changed meanwhile" in decide(mod, editor.design, "agree", seen=seen).text
    assert not {"Snake", "Second", "Third"} & {*in_gallery(bob)}


def test_a_credit_brings_no_unread_title_into_the_gallery(ann, bob, mod):
    source, remix = publish(ann, "Unread").design, listed(bob, mod, "Remix").design
    MazeLayout.objects.filter(pk=remix.pk).update(source=source)
    page = bob.get(remix.get_absolute_url()).text
    assert ("Ann" in page, "Unread" in page, source.slug in page) == (True, False, False)


def test_the_gallery_has_new_popular_and_liked_designs_and_search(ann, bob, mod, client):
    played, liked, _new = (
        listed(ann, mod, t).design for t in ["Île au trésor", "大迷宫", "Au pair"]
    )
    run(bob, played)
    for verb in ("like", "unlike", "like", "like"):
        press(bob, liked, verb)
    assert press(client, liked, "like").url.startswith("/accounts/signup/")
    assert Exhibit.objects.get(layout=liked).likes == 1
    firsts = [in_gallery(client, order=order)[0] for order in ("new", "popular", "liked")]
    assert firsts == ["Au pair", "Île au trésor", "大迷宫"]
    assert in_gallery(client, q="AU") == ["Au pair", "Île au trésor"]
    assert in_gallery(client, q="tres ile") == ["Île au trésor"]
    assert in_gallery(client, q="迷宫") == ["大迷宫"]
    assert in_gallery(client, q="%") == in_gallery(client, q="ile pair") == []
    bob.player.delete()
    assert Exhibit.objects.get(layout=liked).likes == 0


def test_the_admins_published_designs_are_in_it_also_those_from_before(client):
    boss, standard = Player.objects.create_superuser("Boss"), MazeLayout.objects.get()
    design = LAYOUTS.create(LAYOUTS.published(standard), "own", boss, publish=True)
    finish(boss, layout=design.current)
    Exhibit.objects.all().delete()
    plays.exhibit_earlier_designs()
    assert len(in_gallery(client)) == 2 + len(data.TILE_SETS)
    assert client.get(design.get_absolute_url()).context["exhibit"].plays == 1
    LAYOUTS.withdraw(design, boss)
    assert in_gallery(client, q="standard") == ["Standard"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's own steps.")
def test_the_gallerys_work_does_not_grow_with_its_designs():
    def add(count):
        first, now = MazeLayout.objects.count(), timezone.now()
        layouts = [MazeLayout(slug=f"m{first + n}", by_player=True) for n in range(count)]
        exhibits = [Exhibit(layout=each, listed_at=now) for each in layouts]
        terms = [SearchTerm(exhibit=each, text=text) for each in exhibits for text in ("a", "bc")]
        for rows in (layouts, exhibits, terms):
            type(rows[0]).objects.bulk_create(rows)

    def work():
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 100)
        for order in gallery.ORDERS:
            assert all(gallery.page(order, 2, search)[1] for search in ("", "a bc"))
        connection.connection.set_progress_handler(None, 0)
        return len(steps)

    add(600)
    before = work()
    add(2400)
    assert work() <= 1.1 * before


def test_play_and_race_open_on_the_design(ann, bob):
    maze, mall = publish(ann).design, own_mall(ann.player)
    press(bob, maze, "together")
    assert Lobby.objects.values_list("game", "layout", "private").get() == ("race", maze.pk, True)
    match = match_at(press(ann, mall, "play"))
    assert match.tile_set == mall.current
    assert "by <bdi>Ann</bdi>" in ann.get(match.get_absolute_url()).text


@pytest.mark.parametrize(("place", "model"), [("lobbies", Lobby), ("parties", Party)])
def test_a_host_picks_any_design_by_its_link_and_menus_stay_short(ann, bob, mod, place, model):
    maze, mall = listed(ann, mod, "Snake").design, own_mall(ann.player)
    page = bob.post(f"/{place}/", {"game": "race"}).url
    table = model.objects.get()
    page = f"/parties/{table.code}/controls/" if model is Party else page

    def pick(link):
        fields = {"game": model.objects.get().game, "link": link}
        answer = bob.post(f"/{place}/{table.code}/do/", fields, headers={"X-Live": "1"})
        return answer.status_code, model.objects.get().design

    assert "Snake" not in bob.get(page).text
    assert pick(f"Look: https://example.org{maze.get_absolute_url()}!") == (204, maze)
    assert "Snake" in bob.get(page).text
    assert pick(draw(ann).design.get_absolute_url()) == (409, maze)
    assert pick(mall.get_absolute_url()) == (204, mall)


def test_a_design_reaches_a_public_lobby_only_while_it_is_in_the_gallery(ann, bob, mod):
    secret, known = publish(ann).design, listed(ann, mod, "Known").design

    def open_with(design):
        layout = MazeLayout.objects.get(pk=design.pk)
        return actions.create(bob.player, {"game": "race", "layout": layout})

    assert open_with(secret).private
    lobby = open_with(known)
    assert not lobby.private
    actions.configure(lobby, bob.player, {"layout": secret})
    assert Lobby.objects.get(pk=lobby.pk).private
    with pytest.raises(LobbyError, match="from the gallery"):
        actions.configure(lobby, bob.player, {"private": False})

    lobby = open_with(known)
    actions.add_bots(lobby, bob.player)
    press(ann, known, "unlist")
    assert not actions.start(lobby, bob.player).is_public


def test_a_reported_design_is_withdrawn_for_good_and_its_link_says_so(ann, bob, mod):
    editor = listed(ann, mod, "Snake")
    design, url = editor.design, editor.design.get_absolute_url()
    earlier = run(bob, design)
    Client().post(f"{url}report/", {"note": "A rude picture"})
    assert "A rude picture" in mod.get(QUEUE).text
    assert "Give a reason" in decide(mod, design, "withdraw").text
    assert "No design is waiting" in decide(mod, design, "withdraw", reason="Rude").text
    assert "A moderator withdrew “Snake” from play. Reason: Rude" in told(ann)
    assert "cannot be published again" in editor.post("save", **as_it_is(design)).text
    press(ann, design, "reinstate")
    for link in (url, f"/maze/?layout={design.slug}"):
        page = bob.get(link, follow=True)
        assert (page.status_code, "A moderator withdrew this" in page.text) == (410, True)
    assert "Snake" not in in_gallery(bob)
    press(bob, design, "remix")
    bob.post(f"/matches/{earlier.id}/challenge/")
    assert (MazeLayout.objects.count(), bob.player.seats.count()) == (2, 1)
    assert bob.get(f"/matches/{earlier.id}/replay/").status_code == 200
    assert "Snake" not in bob.get(earlier.get_absolute_url()).text


def as_it_is(design):
    return {"revision": MazeLayout.objects.get(pk=design.pk).revision, "publish": "1"}


def test_a_maker_withdraws_a_design_and_brings_it_back(ann, bob):
    design = publish(ann).design
    press(ann, design, "withdraw")
    assert bob.get(design.get_absolute_url()).status_code == 410
    press(ann, design, "reinstate")
    assert bob.get(design.get_absolute_url()).status_code == 200
