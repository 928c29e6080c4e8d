"""Two admins at one design: merging, true conflicts, revisions, and leaderboards over versions."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from games import data, kinds
from games.designs import merging
from games.designs.formats.layouts import TitledLayout
from games.designs.layouts import LAYOUTS
from games.designs.tile_sets import TILE_SETS
from games.matches import dealing
from games.models import MazeLayout, TileSet
from tests.frontend.admin.staff import Editor, begin, edit
from tests.support.results import account, solve


def garden():
    return MazeLayout.objects.get(slug="garden")


@pytest.fixture
def dora(designer):
    return begin(designer, "mazelayout", "Garden", "empty")


@pytest.fixture
def rex(dora, new_designer):
    return edit(new_designer("Rex"), garden())


def paint(editor, x, y, cell):
    row = editor.drawing["grid"][y]
    editor.drawing["grid"][y] = row[:x] + cell + row[x + 1 :]


def stored(editor):
    return editor.client.get(f"{editor.url}drawing/").json()["drawing"]


def test_changes_to_different_squares_merge_but_are_not_published_unseen(dora, rex):
    paint(rex, 1, 1, "1")
    rex.save()
    paint(dora, 2, 1, "1")
    assert "Not published yet: Rex changed this" in dora.publish().json()["message"]
    assert (stored(dora)["grid"][1][:4], garden().current) == ("1110", None)


def test_a_merge_holds_no_lock_and_takes_in_what_is_saved_meanwhile(dora, rex, monkeypatch):
    merge, depth = LAYOUTS.merged, len(connection.atomic_blocks)

    def overtaken(*arguments, **options):
        assert len(connection.atomic_blocks) == depth
        monkeypatch.undo()
        paint(rex, 3, 1, "1")
        rex.save()
        return merge(*arguments, **options)

    paint(rex, 1, 1, "1")
    rex.save()
    paint(dora, 2, 1, "1")
    monkeypatch.setattr(LAYOUTS, "merged", overtaken)
    assert dora.save().status_code == 200
    assert stored(dora)["grid"][1][:5] == "11110"


@pytest.mark.parametrize(("prefer", "row"), [("mine", "12010"), ("theirs", "10210")])
def test_a_true_conflict_shows_both_sides_and_a_choice_keeps_the_rest(dora, rex, prefer, row):
    for editor, x in ((dora, 1), (rex, 2)):
        paint(editor, 12, 12, "0")
        paint(editor, x, 1, "2")
    paint(rex, 3, 1, "1")
    dora.drawing["step_limit"] = 30
    rex.save()
    question = dora.save().json()["question"]
    assert question["sides"].count('d="M1 1h1v1h-1zM2 1h1v1h-1z"') == 2
    assert dora.save(prefer=prefer, seen=question["revision"] - 1).status_code == 409
    dora.save(prefer=prefer, seen=question["revision"])
    assert (stored(dora)["grid"][1][:5], stored(dora)["step_limit"]) == (row, 30)


def test_a_fixed_start_is_merged_published_and_has_boards_of_its_own(dora, rex):
    rex.publish()
    dora.drawing["start"] = [11, 12]
    assert dora.save().json()["merged"]["start"] == [11, 12]
    dora.publish()
    assert (garden().current.value.start, garden().current.same_as) == ((11, 12), None)


def test_the_standard_maze_keeps_its_random_starts(boss):
    editor = edit(boss, MazeLayout.objects.get(slug=data.STANDARD_LAYOUT))
    editor.drawing["start"] = [1, 1]
    assert "always starts at random" in editor.publish().json()["message"]


def test_cutting_off_what_another_has_painted_is_a_conflict(dora, rex):
    paint(rex, 10, 1, "1")
    rex.save()
    dora.drawing["grid"] = [row[:9] for row in dora.drawing["grid"]]
    assert dora.save().status_code == 409


def test_tiles_merge_square_by_square_and_deleting_an_edited_one_is_a_conflict(designer):
    ann = begin(designer, "tileset", "Market", TileSet.objects.get(slug="mall"))
    bob, cy = (edit(designer, TileSet.objects.get(slug="market")) for _ in range(2))
    mine, theirs = ann.drawing["tiles"], bob.drawing["tiles"]
    added = [{"kind": "camera", "at": [x, 1]} for x in (1, 2)]
    mine[0]["features"].append(added[0])
    mine.insert(1, mine[1] | {"id": "new"})
    theirs[0]["features"].append(added[1])
    theirs[-2:] = theirs[:-3:-1]
    bob.save()
    tiles = ann.save().json()["merged"]["tiles"]
    assert tiles[0]["features"][-2:] == added
    assert tiles[1:] == [mine[1], *theirs[1:]]
    del cy.drawing["tiles"][0]
    assert "No such tile" in cy.save().json()["question"]["sides"]


def test_two_new_tiles_of_one_name_are_both_kept(designer):
    ann = begin(designer, "tileset", "Market", "mall")
    bob = edit(designer, TileSet.objects.get(slug="market"))
    for editor, colour in ((ann, "green"), (bob, "purple")):
        plan = editor.drawing["tiles"][0]["plan"]
        editor.drawing["tiles"].append({"id": "tile-2", "colour": colour, "plan": plan})
    bob.save()
    tiles = ann.save().json()["merged"]["tiles"][1:]
    assert {tile["id"]: tile["colour"] for tile in tiles} == {"tile-2": "purple", "tile-3": "green"}


def test_a_reinstated_set_has_the_title_and_ruleset_of_its_version(designer):
    editor = begin(designer, "tileset", "Market", TileSet.objects.get(slug="mall"))
    editor.publish()
    TILE_SETS.withdraw(market := TileSet.objects.get(slug="market"), designer.player)
    editor.drawing |= {"title": "Draft", "ruleset": "classic"}
    assert editor.save().status_code == 200
    TILE_SETS.reinstate(market, designer.player)
    market.refresh_from_db()
    assert (market.title, market.ruleset, "Draft" in market.draft) == ("Market", "mall", True)


def test_an_upgrade_mends_a_set_that_had_taken_its_drafts_ruleset():
    TileSet.objects.filter(slug="mall").update(title="Draft", ruleset="classic")
    import_module("games.migrations.0011_tile_sets_as_published").describe_as_published(apps, None)
    mall = TileSet.objects.get(slug="mall")
    assert (mall.title, mall.ruleset) == (data.tile_set("mall").title, "mall")


def test_a_deleted_drafts_drawing_is_exported_or_copied_and_haunts_no_namesake(dora):
    key = dora.client.get(f"{dora.url}change/").context["start"]["backupKey"]
    garden().delete()
    paint(dora, 1, 1, "1")
    assert dora.post("export").text.split() == dora.drawing["grid"]
    assert Editor(dora.client, dora.post("copy").json()["url"]).drawing["grid"][1][:3] == "110"
    namesake = begin(dora.client, "mazelayout", "Garden", "empty")
    assert dora.client.get(f"{namesake.url}change/").context["start"]["backupKey"] != key


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.sampled_from("ab")))
def test_a_merge_holds_every_square_that_either_side_painted(painters):
    def drawing(who):
        cells = {at: "1" for at, painter in painters.items() if painter in who}
        rows = ("".join(cells.get((x, y), "0") for x in range(5)) for y in range(5))
        return TitledLayout("", tuple(rows))

    clashes = []
    merged = merging.merge(*(merging.layout_parts(drawing(who)) for who in ("", "a", "b")), clashes)
    assert (merging.layout_from(merged), clashes) == (drawing("ab"), [])


@pytest.mark.parametrize("slug", data.TILE_SETS)
def test_a_tile_set_is_whole_after_being_taken_apart(slug):
    assert merging.tile_set_from(merging.tile_set_parts(data.tile_set(slug))) == data.tile_set(slug)


def test_every_save_is_kept_with_its_author_and_can_be_restored(dora, rex):
    paint(rex, 1, 1, "1")
    rex.save()
    dora.drawing["step_limit"] = 30
    dora.save(revision=rex.revision)
    rex.client.player.delete()
    page = dora.client.get(f"{dora.url}revisions/")
    assert [row["revision"].author for row in page.context["rows"]] == ["Dora", "Rex", "Dora"]
    assert 'd="M1 1h1v1h-1z"' in page.text
    dora.client.post(f"{dora.url}revisions/", {"number": rex.revision})
    assert (stored(dora), garden().revisions.count()) == (rex.drawing, 4)


def test_a_draft_from_before_revisions_were_kept_is_not_lost(dora):
    garden().revisions.all().delete()
    dora.drawing["step_limit"] = 30
    dora.save()
    assert ['"step_limit":20' in each.content for each in garden().revisions.all()] == [False, True]


def test_publish_sent_twice_publishes_once(dora):
    answers = [dora.save(publish="1", revision=1).json()["message"] for _ in range(2)]
    assert answers == ["Published as version 1."] * 2
    assert (garden().revisions.count(), LogEntry.objects.count()) == (2, 2)


def test_a_leaderboard_lasts_while_play_is_unchanged_and_a_change_is_warned_of(dora):
    def board(**more):
        rows = dora.client.get("/api/v1/leaderboards/maze/", {"layout": "garden", **more}).json()
        return [row["players"] for row in rows["results"]]

    dora.publish()
    solve(dealing.start(kinds.MAZE, [account("Ann")], garden().current))
    paint(dora, 0, 0, "0")  # which nobody can reach
    assert dora.publish().json()["message"] == "Published as version 2."
    assert board() == [["Ann"]]
    paint(dora, 5, 5, "1")
    assert dora.publish().json()["question"] == {"about": "boards"}
    assert garden().current.number == 2
    dora.save(publish="1", new_boards="1")
    assert (board(), board(version=2)) == ([], [["Ann"]])
    paint(dora, 5, 5, "0")
    dora.publish()
    assert board() == [["Ann"]]
