"""Owning a design, beating it and publishing it."""

import json

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from games import data
from games.bots import suggest
from games.bots.simulation.matches import Result
from games.designs import makers
from games.designs.built_ins import designers
from games.designs.playtest import runner
from games.designs.playtest.worker import Job
from games.models import MazeLayout, Player, PlayTest, TileSet
from tests.frontend.admin.staff import Editor, client_of, edit
from tests.frontend.workshop.making import (
    GRID,
    MAKE,
    draw,
    match_at,
    person,
    press,
    publish,
    run,
    win,
)
from tests.support.client import PASSWORD
from tests.support.results import account, play, solve


def remix_of_classic(client):
    return Editor(client, press(client, TileSet.objects.get(slug="classic"), "remix").url)


@pytest.mark.parametrize(
    ("folder", "source"), [("mazes", "empty"), ("mazes", "generated"), ("malls", "classic")]
)
def test_a_design_begins_from_nothing_in_the_admins_own_editor(ann, folder, source):
    made = ann.post(f"/workshop/make/{folder}/add/", {"title": "Mine", "source": source})
    page = ann.get(made.url)
    assert "designs/editor.html" in [each.name for each in page.templates]
    assert (page.context["design"].owner, page.context["design"].current) == (ann.player, None)
    assert "Mine" in ann.get("/workshop/mine/").text


def test_a_design_begins_from_a_file_and_that_is_no_way_to_publish(ann):
    preview = ann.post(f"{MAKE}import/", {"text": "\n".join(GRID)})
    fields = {"drawing": preview.context["drawing_json"], "title": "Filed"}
    assert "Beat it first" in ann.post(f"{MAKE}import/", fields | {"publish": ""}).text
    assert not MazeLayout.objects.filter(by_player=True).exists()
    assert Editor(ann, ann.post(f"{MAKE}import/", fields).url).drawing["grid"] == GRID


def test_a_remix_copies_what_is_published_and_credits_it(ann, bob):
    source = publish(ann)
    source.drawing["step_limit"] = 33
    source.save()
    remix = Editor(bob, press(bob, source.design, "remix").url)
    assert (remix.drawing["title"], remix.drawing["step_limit"]) == ("Remix of Snake", 20)
    win(remix)
    remix.publish()
    page = bob.get(MazeLayout.objects.get(owner=bob.player).get_absolute_url()).text
    assert source.design.get_absolute_url() in page
    assert "Ann" in page


def test_copies_of_a_remix_and_its_makers_download_keep_the_credit(ann, bob):
    source = publish(ann).design
    remix = Editor(bob, press(bob, source, "remix").url)
    bob.post(f"{MAKE}add/", {"title": "Mine", "source": MazeLayout.objects.latest("pk").pk})
    remix.post("copy")
    credits = [each["remix_of"] for each in makers.exported(bob.player)["designs"]]
    assert credits == [source.slug] * 3


@pytest.mark.parametrize("way_in", ["signup", "login"])
def test_a_guest_draws_and_wins_and_publishes_once_they_have_an_account(client, way_in):
    editor = draw(client)
    trial = win(editor)
    assert "Sign up to publish" in editor.publish().json()["message"]
    sent = client.post(f"/workshop/trials/{trial.id}/", {"do": "publish", "title": "Named"})
    assert sent.url == f"/accounts/signup/?next=%2Fmatches%2F{trial.id}%2F"
    if way_in == "login":
        account("Kim", password=PASSWORD)
    fields = {"username": "Kim"} | dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    assert client.post(f"/accounts/{way_in}/", fields).status_code == 302
    client.post(f"/workshop/trials/{trial.id}/", {"do": "publish"})
    design = MazeLayout.objects.get(owner__username="Kim")
    assert (design.title, design.current.value.grid) == ("Named", tuple(GRID))


def test_nobody_else_changes_a_design_or_sees_its_draft_but_staff(ann, bob):
    editor = publish(ann)
    editor.drawing["title"] = "Secret"
    editor.save()
    trial, design = win(editor), editor.design
    fields = {"drawing": json.dumps(editor.drawing), "revision": editor.revision}
    for other in (bob, Client()):
        for page in ("change", "drawing", "export", "revisions", "delete"):
            assert other.get(f"{MAKE}{design.pk}/{page}/").status_code == 404, page
        for verb in ("save", "solo", "delete", "revisions"):
            assert other.post(f"{MAKE}{design.pk}/{verb}/", fields).status_code == 404, verb
        for verb in ("withdraw", "list", "unlist", "reinstate"):
            assert press(other, design, verb).status_code == 403, verb
        assert other.post(f"/workshop/trials/{trial.id}/").status_code == 404
        for page in ("/matches/{}/", "/matches/{}/replay/", "/api/v1/matches/{}/events/"):
            assert other.get(page.format(trial.id)).status_code == 404, page
        for page in (design.get_absolute_url(), f"{MAKE}add/", f"{MAKE}import/"):
            assert "Secret" not in other.get(page).text
        assert trial.id not in other.get("/players/Ann/").text
        copy = other.post(f"{MAKE}add/", {"title": "Mine", "source": design.pk})
        assert "source" in copy.context["form"].errors
    bob.post(f"{MAKE}import/", fields | {"into": design.pk, "title": "Taken"})
    assert Editor(ann, design.editor_url).drawing["title"] == "Secret"
    staff = edit(client_of(Player.objects.create_superuser("Boss")), design)
    assert staff.drawing["title"] == "Secret"
    assert staff.client.get(f"/matches/{trial.id}/").status_code == 200


@pytest.mark.parametrize(("model", "slug"), [(MazeLayout, "standard"), (TileSet, "mall")])
def test_built_in_designs_need_a_permission_of_their_own(model, slug):
    dora, design = person("Dora", is_staff=True), model.objects.get(slug=slug)
    dora.player.groups.add(designers())
    editor = edit(dora, design)
    editor.drawing["title"] = "Changed"
    assert editor.publish().status_code == 403
    url = f"/admin/games/{model._meta.model_name}/import/"
    assert editor.post(url, into=design.pk, title="X", revision=design.revision).status_code == 403
    assert editor.post("revisions", number=1).status_code == 403
    dora.player.user_permissions.add(Permission.objects.get(codename="change_built_ins"))
    assert editor.publish().status_code == 200


def test_a_maze_is_published_only_once_its_maker_has_won_that_very_drawing(ann, bob):
    editor = draw(ann)
    win(draw(bob))  # the same drawing
    editor.post("solo")  # begun, but not won
    assert "Beat it first" in editor.publish().json()["message"]
    win(editor)
    editor.drawing["step_limit"] = 19
    assert "Beat it first" in editor.publish().json()["message"]
    editor.drawing |= {"step_limit": 20, "title": "Renamed"}
    assert editor.publish().status_code == 200


def test_the_result_of_a_trial_publishes_what_was_played_unless_there_is_newer_work(ann):
    editor = draw(ann)
    editor.drawing["step_limit"] = 30  # never saved
    trial = match_at(editor.post("solo"))
    trial = solve(match_at(ann.post(f"/workshop/trials/{trial.id}/", {"do": "again"})))
    assert "Publish and share" in ann.get(f"/matches/{trial.id}/result/").text
    for _tap in range(2):
        sent = ann.post(f"/workshop/trials/{trial.id}/", {"do": "publish", "title": "Easy"})
        assert sent.url == editor.design.get_absolute_url()
    assert [each.value.step_limit for each in editor.design.versions.all()] == [30]
    newer = Editor(ann, editor.design.editor_url)
    newer.drawing["step_limit"] = 31
    newer.save()
    assert ann.post(f"/workshop/trials/{trial.id}/", {"do": "publish"}).url.endswith("/change/")
    assert Editor(ann, editor.design.editor_url).drawing["step_limit"] == 31


def test_a_tile_set_needs_a_win_by_its_maker(ann):
    editor = remix_of_classic(ann)
    assert "Beat it first" in editor.publish().json()["message"]
    assert play(match_at(editor.post("solo")), suggest).status == "won"
    assert editor.publish().status_code == 200


@pytest.mark.parametrize(("verdict", "status"), [("won", 200), ("dead_end", 400)])
def test_or_by_the_bots(ann, verdict, status):
    editor = remix_of_classic(ann)
    editor.post("/workshop/make/malls/playtest/", players=4, matches=1)
    job = Job(data.tile_set("classic"), None, 4, 1)
    runner._note_win(PlayTest.objects.get().pk, job, [Result(0, verdict, 1, 1, 1)])
    assert editor.publish().status_code == status


@pytest.mark.parametrize("title", ["shit maze", "\u200b"])
def test_a_rude_or_invisible_title_is_not_published(ann, title):
    editor = draw(ann, title)
    win(editor)
    assert "friendlier title" in editor.publish().json()["message"]


def test_only_a_draft_can_be_deleted(ann):
    draft, published = draw(ann).design, publish(ann).design
    assert "for good" in ann.get(f"{MAKE}{draft.pk}/delete/").text
    ann.post(f"{MAKE}{draft.pk}/delete/")
    assert ann.post(f"{MAKE}{published.pk}/delete/").status_code == 403
    assert list(MazeLayout.objects.filter(owner=ann.player)) == [published]


def test_designs_versions_and_revisions_are_limited(ann, settings, monkeypatch):
    settings.LIMITS = settings.LIMITS | {"designs": 1}
    monkeypatch.setattr(makers, "REVISIONS_KEPT", 3)
    monkeypatch.setattr(makers, "MOST_VERSIONS", 1)
    editor = publish(ann)
    assert "workshop is full" in ann.post(f"{MAKE}add/", {"title": "2", "source": "empty"}).text
    assert "workshop is full" in editor.post("copy").json()["message"]
    for editor.drawing["step_limit"] in range(30, 35):
        editor.save()
    assert editor.design.revisions.count() == 3
    win(editor)
    assert "too many versions" in editor.publish().json()["message"]


@pytest.mark.parametrize("limit", ["design_saves", "design_checks", "imports", "playtests"])
def test_each_kind_of_work_has_a_rate(ann, settings, limit):
    editor = remix_of_classic(ann)
    editor.drawing["title"] = "Changed"
    work = {
        "design_saves": editor.save,
        "design_checks": lambda: editor.post("check"),
        "imports": lambda: ann.post(f"{MAKE}import/", {"text": "x"}),
        "playtests": lambda: editor.post("/workshop/make/malls/playtest/", players=4, matches=1),
    }
    settings.LIMITS = settings.LIMITS | {limit: 0}
    refusal = work[limit]()
    assert (refusal.status_code, "too often" in refusal.json()["message"]) == (429, True)


def test_players_bots_take_turns_and_leave_room_for_staff(ann, bob):
    def ask(client):
        return remix_of_classic(client).post("/workshop/make/malls/playtest/", players=4, matches=1)

    assert ask(ann).status_code == 200
    assert "busy" in ask(bob).json()["message"]
    assert ask(person("Dora", is_staff=True)).status_code == 200


def test_designs_are_in_the_export_and_outlast_their_maker_without_the_name(bob):
    kim = client_of(account("Kim", password=PASSWORD))
    design, draft = publish(kim).design, draw(kim, "Unfinished").design
    friends_run = run(bob, design)
    exported = kim.get("/accounts/data/history.json").json()["designs"]
    assert [each["title"] for each in exported] == ["Unfinished", "Snake"]
    assert exported[0]["draft"]["grid"] == exported[1]["versions"][0]["grid"] == GRID
    assert (
        kim.post("/accounts/delete/", {"password": PASSWORD, "sure": 1, "whose": "Kim"}).status_code
        == 302
    )
    assert not MazeLayout.objects.filter(pk=draft.pk).exists()
    assert not design.revisions.exists()
    page = bob.get(design.get_absolute_url()).text
    assert ("Former player" in page, "Kim" in page) == (True, False)
    assert bob.get(f"/matches/{friends_run.id}/replay/").status_code == 200
