import re
from io import StringIO

import msgspec
import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games import data
from games.models import TileSet

CLASSIC = data.tile_set("classic")


def run(*arguments):
    out, err = StringIO(), StringIO()
    call_command("simulate", "--matches=2", *map(str, arguments), stdout=out, stderr=err)
    return [line.split() for line in out.getvalue().splitlines()], err.getvalue().splitlines()


def saved(tmp_path, content):
    (path := tmp_path / "tiles.json").write_bytes(content)
    return path


def test_it_reports_each_level_and_shows_progress():
    (_headings, *rows), progress = run("tabletop", "--level", 1, 2, "--no-clock")
    assert [row[:7] for row in rows] == [
        ["tabletop", level, "2/2", "100.0%", "0", "0", "0"] for level in "12"
    ]
    assert [row[-1] for row in rows] == ["-", "-"]
    assert progress == [f"tabletop {level}: {done} of 2" for level in (1, 2) for done in (1, 2)]


def test_it_names_the_seeds_that_were_lost():
    (_, row, seeds), _ = run("classic", "--clock=3", "--seed=40")
    assert row == ["classic", "0/2", "0.0%", "0", "0", "2", "-", "-", "-"]
    assert seeds[-2:] == ["40", "41"]


def test_the_slow_partner_and_the_pace_change_the_time():
    options = ([], ["--slow-partner"], ["--pace=fast"])
    normal, slow, fast = (run("tabletop", "--level=1", *each)[0][1][-2] for each in options)
    assert fast < normal < slow


def test_a_scripted_person_s_part_is_reported_and_the_difficulty_changes_the_time():
    options = ("tabletop", "--level=1", "--no-clock", "--person=leader", "--difficulty")
    (_, easy, part), (_, hard, _) = (run(*options, each)[0] for each in ("easy", "hard"))
    assert easy[-2] < hard[-2]
    assert re.fullmatch(r"the person: \d\d% of the actions, .* leads followed .*", " ".join(part))


def test_a_crew_plays_at_the_pace_that_it_is_given():
    options = ("tabletop", "--level=1", "--no-clock", "--crew")
    quick, usual = (run(*options, *pace)[0][1][-2] for pace in ([1000], []))
    assert quick < usual


def test_a_silent_person_cannot_start_the_bots_off_on_hard():
    options = ("tabletop", "--level=1", "--person=attentive", "--difficulty=hard")
    assert [run(*options, *each)[0][1][2] for each in ([], ["--silent"])] == ["2/2", "0/2"]


def test_a_stack_can_be_chosen():
    short, full = (run("tabletop", "--level=8", "--stack", each)[0] for each in ("short", "full"))
    assert short != full


def test_a_file_plays_as_the_set_that_it_holds(tmp_path):
    path = saved(tmp_path, msgspec.json.encode(CLASSIC))
    assert run("classic", "--tiles", path) == run("classic")


@pytest.mark.django_db
def test_a_published_set_is_found_by_its_slug_and_a_draft_is_not():
    design = TileSet.objects.create(slug="mine")
    with pytest.raises(CommandError, match="neither a file nor the slug of a published"):
        run("classic", "--tiles=mine")
    design.publish(CLASSIC)
    assert run("classic", "--tiles=mine") == run("classic")


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"[" * 100_000, b'{"format": 2}'], ids=len)
def test_a_file_that_is_no_tile_set_is_refused(tmp_path, content):
    with pytest.raises(CommandError, match="Cannot read the tile set"):
        run("classic", "--tiles", saved(tmp_path, content))


def test_a_set_with_problems_is_refused_with_them(tmp_path):
    path = saved(tmp_path, msgspec.json.encode(replace(CLASSIC, tiles=CLASSIC.tiles[1:])))
    with pytest.raises(CommandError, match="There is no start tile"):
        run("classic", "--tiles", path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("classic --level=1", "classic has no levels"),
        ("tabletop --level=18", "tabletop has levels 1 to 17"),
        ("classic --players=3", "Classic takes 4 players"),
        ("tabletop --level=9 --players=2", "Level 9 takes 3 to 9 players"),
        ("classic --tiles=mall", "is for mall, not for classic"),
        ("tabletop --stack=short", "Only levels 8 to 17"),
        ("classic --matches=0", "a whole number from 1"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments.split())
