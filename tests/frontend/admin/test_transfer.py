"""Import and export, in the admin and by command."""

from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games import data
from games.designs.formats.tile_sets import read_tile_set, write_tile_set
from games.models import LayoutVersion, MazeLayout, TileSet, TileSetVersion
from tests.frontend.admin.staff import edit

SMALLEST = "00000\n11110\n00000\n01111\n00002\n"
NO_GOAL = SMALLEST.replace("2", "0")
MALL = data.tile_set("mall")
NO_START = write_tile_set(replace(MALL, tiles=MALL.tiles[1:]))


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "file").write_text(text)
        return str(tmp_path / "file")

    return write


def everything():
    return [
        list(model.objects.values())
        for model in (MazeLayout, TileSet, LayoutVersion, TileSetVersion)
    ]


@pytest.mark.parametrize("slug", data.TILE_SETS)
def test_a_tile_set_survives_export_and_import(file, slug):
    exported = run("exporttiles", slug)
    assert "as ours, version 1" in run("importtiles", file(exported), "--slug", "ours")
    assert TileSet.objects.get(slug="ours").current.value == data.tile_set(slug)
    assert run("exporttiles", "ours") == exported


@pytest.mark.parametrize("text", [SMALLEST, f"step_limit: 35\n{SMALLEST}"])
def test_a_layout_survives_import_and_export(file, text):
    run("importmaze", file(text), "--slug", "snake")
    assert run("exportmaze", "snake") == text


def test_importing_again_makes_a_version_only_of_a_change(file):
    run("importmaze", file(f"The snake\n{SMALLEST}"), "--slug", "snake")
    assert "“The snake” as snake, version 1" in run("importmaze", file(SMALLEST), "--slug", "snake")
    assert "version 2" in run("importmaze", file(f"steps: 30\n{SMALLEST}"), "--slug", "snake")
    assert run("exportmaze", "snake", "--number", "1") == SMALLEST


def test_the_command_leaves_a_draft_alone_and_its_editor_is_told(file, designer):
    editor = edit(designer, MazeLayout.objects.get(slug="standard"))
    editor.drawing["step_limit"] = 25
    editor.save()
    assert "draft in the admin is unchanged" in run("importmaze", file(SMALLEST), "--slug=standard")
    assert edit(designer, MazeLayout.objects.get(slug="standard")).drawing == editor.drawing
    assert "an import or an upgrade changed this" in editor.publish().json()["message"]


@pytest.mark.parametrize(
    ("command", "text", "slug", "message"),
    [
        ("importmaze", NO_GOAL, "new", "There is no goal"),
        ("importmaze", "1" + SMALLEST, "standard", "Line 1"),
        ("importmaze", SMALLEST, "no good", "is not a slug"),
        ("importtiles", NO_START, "new", "There is no start tile"),
        ("importtiles", SMALLEST, "mall", "not valid JSON"),
        ("importtiles", write_tile_set(MALL), "classic", "must stay in it"),
    ],
    ids=range(6),
)
def test_a_refused_import_changes_nothing(file, command, text, slug, message):
    before = everything()
    with pytest.raises(CommandError, match=message):
        run(command, file(text), "--slug", slug)
    assert everything() == before


def test_what_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        run("importmaze", str(tmp_path), "--slug", "folder")
    with pytest.raises(CommandError, match="The slugs are: classic, mall, tabletop"):
        run("exporttiles", "bazaar")
    with pytest.raises(CommandError, match="has no version 7"):
        run("exporttiles", "mall", "--number", "7")


def confirm(client, preview, **fields):
    """Presses a button under the preview."""
    context = preview.context
    into = context["into"] and {"into": context["into"].pk, "revision": context["into"].revision}
    hidden = {"drawing": context["drawing_json"], **(into or {})}
    return client.post(preview.request["PATH_INFO"], hidden | fields)


def test_the_admin_previews_a_file_and_stores_it_only_when_told_to(designer):
    before = everything()
    upload = SimpleUploadedFile("maze.txt", f"The snake\n{SMALLEST}".encode("utf-16"))
    preview = designer.post("/admin/games/mazelayout/import/", {"file": upload})
    assert 'value="The snake"' in preview.text
    assert "5 × 5 squares" in preview.text
    assert everything() == before
    editor_url = confirm(designer, preview, title="Adder", publish="").url
    assert MazeLayout.objects.get(slug="adder").current.number == 1
    download = designer.get(editor_url.replace("change", "export"))
    assert (download.text, download["Content-Disposition"]) == (
        SMALLEST,
        'attachment; filename="adder.txt"',
    )


ZERO_IS_WALL = "0000000\n0111110\n0100010\n0101110\n0101000\n0101111\n0000002\n"
SWAPPED = ZERO_IS_WALL.translate(str.maketrans("01", "10"))


def test_an_unclear_wall_stops_the_command_until_it_is_named(file):
    with pytest.raises(CommandError, match=r"whether “1” or “0” is the wall.*--wall"):
        run("importmaze", file(ZERO_IS_WALL), "--slug=new")
    assert "“0” is read as wall" in run("importmaze", file(ZERO_IS_WALL), "--slug=new", "--wall=0")
    assert run("exportmaze", "new") == SWAPPED


def test_the_preview_of_an_unclear_wall_says_so_and_swaps(designer):
    preview = designer.post("/admin/games/mazelayout/import/", {"text": ZERO_IS_WALL})
    assert "does not make clear which symbol is the wall" in preview.text
    swapped = confirm(designer, preview, swapped=preview.context["swapped_json"], swap="")
    confirm(designer, swapped, title="Ours", publish="")
    assert run("exportmaze", "ours") == SWAPPED


@pytest.mark.parametrize(
    ("goal", "message"), [("0,1", "is a wall"), ("5,0", "outside the 5 × 5"), ("4", "such as 5,3")]
)
def test_the_command_takes_a_goal_on_a_path(file, goal, message):
    with pytest.raises(CommandError, match=message):
        run("importmaze", file(NO_GOAL), "--slug=new", "--goal", goal)
    run("importmaze", file(NO_GOAL), "--slug=new", "--goal=4,4", "--step-limit=30")
    assert run("exportmaze", "new") == f"step_limit: 30\n{SMALLEST}"


def test_a_file_with_problems_becomes_only_a_draft(designer):
    before = everything()
    preview = designer.post("/admin/games/tileset/import/", {"text": NO_START})
    assert "There is no start tile" in preview.text
    assert "cannot be played" in confirm(designer, preview, title="Ours", publish="").text
    assert everything() == before
    confirm(designer, preview, title="Ours")
    draft = TileSet.objects.get(slug="ours")
    assert (draft.current, read_tile_set(draft.draft.encode()).tiles) == (None, MALL.tiles[1:])


def test_an_import_does_not_silently_replace_a_draft_saved_since_its_preview(designer):
    standard = MazeLayout.objects.get(slug="standard")
    fields = {"text": SMALLEST, "into": standard.pk}
    preview = designer.post("/admin/games/mazelayout/import/", fields)
    editor = edit(designer, standard)
    editor.drawing["step_limit"] = 25
    editor.save()
    warning = confirm(designer, preview, title="Standard")
    assert "Dora changed this" in warning.text
    assert edit(designer, standard).drawing == editor.drawing
    confirm(designer, warning, title="Standard")
    assert edit(designer, standard).drawing["grid"] == SMALLEST.split()


@pytest.mark.parametrize("model", ["mazelayout", "tileset"])
@pytest.mark.parametrize(
    "content", [b"", b"\x00\xff\xfe" * 99, b"<script>", b"1" * 3_000_000], ids=len
)
def test_the_admin_refuses_other_files_with_a_message(designer, model, content):
    upload = SimpleUploadedFile("file", content)
    page = designer.post(f"/admin/games/{model}/import/", {"file": upload})
    assert page.context["form"].non_field_errors()


def test_a_refused_paste_is_still_there_to_mend(designer):
    page = designer.post("/admin/games/mazelayout/import/", {"text": SMALLEST + "1101\n"})
    assert "Line 6" in page.text
    assert SMALLEST in page.text


def test_the_schema_is_served(designer):
    assert "TileSet" in designer.get("/admin/games/tileset/schema/").json()["$defs"]
