import pytest
from msgspec.structs import replace

from games import data, kinds
from games.designs.built_ins import designers, load_built_ins
from games.designs.formats.layouts import TitledLayout
from games.designs.layouts import LAYOUTS
from games.matches import dealing, log
from games.models import Match, MazeLayout, Player, TileSet
from games.rules.commands import ACTIONS
from lobbies.lobby import actions
from lobbies.tables.errors import BadSettingError
from tests.frontend.admin.staff import begin, client_of, edit
from tests.support.results import solve


def mall():
    return TileSet.objects.get(slug="mall")


def standard():
    return MazeLayout.objects.get(slug="standard")


@pytest.fixture
def copy(designer):
    return begin(designer, "tileset", "Night market", mall())


def stored():
    return TileSet.objects.get(slug="night-market")


def remove_exits(drawing):
    for tile in drawing["tiles"]:
        tile["features"] = [each for each in tile["features"] if each["kind"] != "exit"]


def test_a_copy_is_a_draft_that_no_lobby_can_choose_until_it_is_published(copy):
    options = {"game": "mall", "tile_set": stored()}
    with pytest.raises(BadSettingError):
        actions.create(copy.client.player, options)
    assert copy.publish().json()["message"] == "Published as version 1."
    assert stored().current.value == replace(data.tile_set("mall"), title="Night market")
    assert actions.create(copy.client.player, options).tile_set == stored()


def test_a_draft_with_problems_is_saved_but_not_published(copy):
    remove_exits(copy.drawing)
    assert "There is no exit" in copy.problems()[0]["message"]
    refusal = copy.publish()
    assert (refusal.status_code, stored().current) == (400, None)
    assert "There is no exit" in refusal.json()["message"]
    assert copy.save().status_code == 200
    assert edit(copy.client, stored()).drawing == copy.drawing


def test_problems_are_translated_with_the_things_that_they_name(copy, monkeypatch):
    for module in ("frontend.designs.editor", "games.designs.workshop"):
        monkeypatch.setattr(f"{module}._", lambda text: f"«{text}»")
    remove_exits(copy.drawing)
    message = "«There is no «exit». Add one to a tile.»"
    assert copy.problems() == [{"tile": None, "square": None, "message": message}]
    assert f"- {message}" in copy.publish().json()["message"]


def test_a_draft_changes_nothing_that_lobbies_see(copy):
    copy.publish()
    copy.drawing |= {"title": "Day market", "ruleset": "classic"}
    assert "Has a newer draft" in copy.save().json()["standing"]["status"]
    assert (stored().title, stored().ruleset, stored().versions.count()) == (
        "Night market",
        "mall",
        1,
    )


def test_publishing_twice_makes_one_version(copy):
    copy.publish()
    assert copy.publish().json()["message"] == "Published as version 1."


def test_a_match_keeps_the_version_that_it_was_played_on(copy):
    copy.publish()
    match = dealing.start(kinds.MALL, [copy.client.player], stored().current)
    first_name = copy.drawing["tiles"][0]["id"]
    copy.drawing["tiles"][0]["id"] = "renamed"
    assert copy.publish().json()["message"] == "Published as version 2."
    match = Match.objects.get(pk=match.pk)
    assert (match.tile_set.number, match.tile_set.value.tiles[0].id) == (1, first_name)
    assert log.load(match).state.board.tiles[0].id == first_name
    loaded = copy.client.get(f"{copy.url}drawing/?number=1").json()["drawing"]
    assert loaded["tiles"][0]["id"] == first_name


def test_the_second_of_two_admins_is_told_and_may_then_overwrite(copy, new_designer):
    rival = edit(new_designer("Rex"), stored())
    copy.drawing["title"], rival.drawing["title"] = "Mine", "Theirs"
    rival.save()
    conflict = copy.publish()
    assert (conflict.status_code, stored().title, stored().current) == (409, "Theirs", None)
    assert "Rex changed this" in conflict.json()["message"]
    copy.save(revision=conflict.json()["revision"])
    assert stored().title == "Mine"


@pytest.mark.parametrize("drawing", ["", "{", '{"format": 1}', '{"title": "\\ud800"}', "[" * 9999])
@pytest.mark.parametrize("design", [mall, standard])
def test_a_malformed_drawing_is_refused_and_changes_nothing(designer, design, drawing):
    editor = edit(designer, design())
    response = editor.save(drawing=drawing)
    assert (response.status_code, design().draft, design().revision) == (400, "", editor.revision)
    assert response.json()["message"]


def test_a_built_in_set_cannot_leave_its_ruleset(designer):
    editor = edit(designer, TileSet.objects.get(slug="classic"))
    editor.drawing = edit(designer, mall()).drawing
    assert "must stay in it" in editor.publish().json()["message"]


@pytest.fixture
def upgrade(monkeypatch):
    shipped = data.tile_set
    monkeypatch.setattr(data, "tile_set", lambda slug: replace(shipped(slug), title="Upgraded"))
    return load_built_ins


def test_an_upgrade_keeps_what_an_admin_has_published(designer, upgrade):
    editor = edit(designer, mall())
    editor.drawing["title"] = "Our mall"
    editor.publish()
    upgrade()
    assert mall().current.value.title == "Our mall"
    assert TileSet.objects.get(slug="classic").current.value.title == "Upgraded"


def test_an_upgrade_keeps_a_draft_and_changes_to_the_group(designer, upgrade):
    editor = edit(designer, mall())
    editor.drawing["title"] = "Half done"
    editor.save()
    designers().permissions.remove(designers().permissions.get(codename="delete_tileset"))
    upgrade()
    assert (mall().title, edit(designer, mall()).drawing) == ("Upgraded", editor.drawing)
    assert designers().permissions.count() == 7


def test_a_published_set_can_be_withdrawn_but_not_deleted(copy):
    copy.publish()
    assert copy.client.post(f"{copy.url}delete/", {"post": "yes"}).status_code == 403
    chosen = {"action": "withdraw", "_selected_action": [stored().pk, mall().pk], "reason": "Old"}
    page = copy.client.post("/admin/games/tileset/", chosen, follow=True)
    assert "so it stays published" in page.text
    assert (stored().current, stored().versions.count(), mall().current.number) == (None, 1, 1)
    assert edit(copy.client, stored()).publish().json()["message"] == "Published as version 2."


def test_a_draft_can_be_deleted(copy):
    copy.client.post(f"{copy.url}delete/", {"post": "yes"})
    assert not TileSet.objects.filter(slug="night-market").exists()
    assert copy.save().status_code == 404


def test_titles_in_any_script_get_slugs_of_their_own(designer):
    for title in ("迷宮", "迷路", "<b>Standard</b>", "Standard"):
        begin(designer, "mazelayout", title, "empty")
    slugs = set(MazeLayout.objects.values_list("slug", flat=True))
    assert {"mazelayout", "mazelayout-2", "standard-2"} < slugs
    assert "<b>Standard" not in designer.get("/admin/games/mazelayout/").text
    taken = {"title": "Again", "source": "empty", "slug": "standard"}
    assert "That slug is taken" in designer.post("/admin/games/mazelayout/add/", taken).text


@pytest.mark.parametrize("ruleset", data.TILE_SETS)
def test_a_blank_set_is_told_what_it_lacks(designer, ruleset):
    problems = begin(designer, "tileset", "Blank", ruleset).problems()
    assert any("There is no green item" in problem["message"] for problem in problems)


@pytest.mark.parametrize(("width", "height"), [(5, 5), (6, 6), (5, 8), (7, 6), (5, 40), (40, 40)])
def test_a_generated_layout_has_the_size_asked_for_and_is_clean(width, height):
    made = LAYOUTS.generate_like(TitledLayout("", ("1" * width,) * height))
    assert (len(made.grid[0]), len(made.grid), LAYOUTS.problems(made)) == (width, height, [])


def test_a_published_layout_is_linked_and_played_with_its_own_step_limit(designer):
    editor = begin(designer, "mazelayout", "Garden", "generated")
    editor.drawing["step_limit"] = 45
    assert 'href="/maze/?layout=garden"' in editor.publish().json()["standing"]["versions"]
    match = Match.objects.get(pk=designer.post("/maze/?layout=garden").json()["id"])
    assert log.load(match).state.setup.layout.step_limit == 45


def solo_match(editor, **fields):
    return Match.objects.get(pk=editor.post("solo", **fields).url.split("/")[-2])


def test_a_draft_played_alone_is_not_ranked(designer):
    match = solve(solo_match(begin(designer, "mazelayout", "Garden", standard())))
    assert [(seat.status, seat.unranked) for seat in match.seats.all()] == [("won", "trial")]


@pytest.mark.parametrize(("slug", "level"), [("classic", ""), ("mall", ""), ("tabletop", 9)])
def test_the_tester_holds_every_action(designer, slug, level):
    editor = edit(designer, TileSet.objects.get(slug=slug))
    editor.drawing["tiles"][0]["id"] = "unsaved"
    match = solo_match(editor, level=level)
    state = log.load(match).state
    assert (match.tile_set, match.level, state.hands) == (None, level or None, (ACTIONS,))
    assert state.board.tiles[0].id == "unsaved"


def test_a_draft_with_problems_cannot_be_played(copy):
    remove_exits(copy.drawing)
    assert "There is no exit" in copy.post("solo").text
    bots = copy.post("/admin/games/tileset/playtest/", players=4, matches=1)
    assert (bots.status_code, Match.objects.count()) == (400, 0)


def test_a_designer_can_reach_tile_sets_and_layouts_and_nothing_else(designer, boss):
    def lists_of(client):
        apps = client.get("/admin/").context["app_list"]
        return {model["admin_url"] for app in apps for model in app["models"]}

    allowed = {"/admin/games/tileset/", "/admin/games/mazelayout/"}
    assert lists_of(designer) == allowed
    for url in lists_of(boss):
        assert designer.get(url).status_code == (200 if url in allowed else 403), url


@pytest.mark.parametrize("is_staff", [False, True])
def test_others_can_reach_none_of_the_editor(copy, is_staff):
    copy.client = client_of(Player.objects.create_user("Eve", is_staff=is_staff))
    shared = [f"/admin/games/tileset/{name}/" for name in ("add", "import", "picture", "playtest")]
    for path in ["change", "check", "save", "copy", "drawing", "export", "solo", *shared]:
        assert copy.post(path).status_code == (403 if is_staff else 302), path
    assert (stored().revision, Match.objects.count()) == (copy.revision, 0)
