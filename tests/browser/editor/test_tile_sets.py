from playwright.sync_api import expect

from games import data
from tests.browser.magic_maze.board import Board
from tests.browser.magic_maze.devices import Mouse, play
from tests.browser.people import PHONE, open_lobby, start_match

MALL = data.tile_set("mall")
BLANK_MALL = "Only a start tile, for Mall"


def test_a_designer_copies_breaks_mends_tests_and_publishes_a_set_and_plays_it(desk, site):
    page, tile = desk.page, MALL.tiles[1]
    page.get_by_role("link", name="Tile sets").click()
    row = page.get_by_role("row").filter(has=page.get_by_role("link", name=MALL.title, exact=True))
    expect(row.locator("canvas").first).to_be_visible()
    row.get_by_role("link", name="Copy").first.click()
    title = desk.name_and_open()

    desk.press(tile.id)
    page.get_by_label("Tile name").fill("sweet-shop")
    x, y = tile.all_of("in")[0].at
    desk.pick("Eraser")
    desk.click(x + 0.5, y + 0.5)
    problem = page.get_by_role("button", name="sweet-shop This tile has no in door. Add one")
    expect(problem).to_be_visible()
    expect(page.get_by_role("button", name="Let bots play")).to_be_disabled()
    desk.press("Publish")
    expect(desk.notice).to_contain_text("cannot be played until this is fixed")
    expect(page.locator("#status")).to_have_text("Not published")

    desk.press(MALL.tiles[0].id)
    problem.click()
    expect(page.get_by_label("Tile name")).to_have_value("sweet-shop")
    desk.pick("In door")
    desk.click(x + 0.5, y + 0.5)
    desk.expect_clean()

    page.get_by_role("combobox", name="Matches").select_option("10")
    desk.press("Let bots play")
    expect(page.locator("#advice")).not_to_be_empty(timeout=100_000)
    expect(page.locator("#played")).to_have_text("10 of 10 matches played")
    expect(page.locator(".figures")).to_contain_text("Dead ends0")
    expect(page.locator("#advice")).to_contain_text("The bots can win")
    desk.press("Publish")
    expect(page.locator("#status")).to_have_text("Published, version 1")

    open_lobby(page, "mall")
    with page.expect_response("**/do/"):
        page.get_by_label("Tiles", exact=True).select_option(label=title)
    match_id = start_match(page)
    board = Board(page)
    board.wait_for_status("playing")
    play(site, match_id, [Mouse(board)], until=lambda state: len(state.board.tiles) > 1)
    state = site.state(match_id)
    assert len(state.board.tiles) == 2
    assert "sweet-shop" in {each.id for each in (*state.stack, *state.board.tiles)}


def test_every_brush_paints_what_the_file_then_holds(desk):
    page = desk.page
    desk.begin("Make a tile set", BLANK_MALL)
    desk.press("New tile")
    page.get_by_label("Tile colour").select_option("green")
    desk.drag((0.3, 1), (1.8, 1.05))
    desk.click(3, 3.5)
    desk.pick("Solid")
    desk.drag((3.5, 0.5), (3.5, 1.5))
    desk.pick("Floor")
    desk.click(3.5, 1.5)
    desk.pick("Escalator")
    desk.drag((0.5, 0.5), (0.5, 2.5))
    desk.pick("Purple", "Out door")
    desk.click(1.5, 1.5)
    expect(desk.notice).to_contain_text("one of the four marked squares")
    squares = {"Out door": (3, 2), "Item": (1, 0), "Vortex": (2, 1), "Exit": (3, 1)}
    for brush, (x, y) in (squares | {"Hourglass": (0, 3)}).items():
        desk.pick(brush)
        desk.click(x + 0.5, y + 0.5)
    desk.pick("Timer wall")
    desk.click(2.5, 4)
    desk.pick("Gate")
    page.get_by_label("The gate opens").select_option("item")
    desk.click(1.9, 2.5)
    page.get_by_label("Ruleset").select_option("tabletop")
    for brush, point in {
        "Camera": (1.5, 1.5),
        "Crystal ball": (3.5, 3.5),
        "Low door": (2.5, 0.9),
    }.items():
        desk.pick(brush)
        desk.click(*point)
    page.get_by_label("From level").select_option("6")
    expect(page.locator("#problems")).to_contain_text("The tabletop ruleset has no gate")

    assert desk.saved()["tiles"][1] == {
        "id": "tile-2",
        "colour": "green",
        "level": 6,
        "plan": [". . . #", "-+-    ", ". . . .", " " * 7, ". . . .", " " * 7, ". . .|."],
        "features": [
            {"kind": "in", "at": [1, 3]},
            {"kind": "escalator", "at": [0, 0], "to": [0, 2]},
            {"kind": "out", "at": [3, 2], "colour": "purple"},
            {"kind": "item", "at": [1, 0], "colour": "purple"},
            {"kind": "vortex", "at": [2, 1], "colour": "purple"},
            {"kind": "exit", "at": [3, 1]},
            {"kind": "time", "at": [0, 3]},
            {"kind": "timer_wall", "at": [2, 3], "colour": "purple", "side": "south"},
            {"kind": "gate", "at": [1, 2], "side": "east", "opens": {"item": "purple"}},
            {"kind": "camera", "at": [1, 1]},
            {"kind": "crystal_ball", "at": [3, 3]},
            {"kind": "low_door", "at": [2, 0], "side": "south"},
        ],
    }


def test_tiles_are_duplicated_reordered_and_deleted_and_all_can_be_undone(desk):
    page, names = desk.page, desk.page.locator("#tiles span")
    desk.begin("Make a tile set", BLANK_MALL)
    for button in ("New tile", "Duplicate", "Move earlier"):
        desk.press(button)
    expect(names).to_have_text(["start", "tile-3", "tile-2"])
    page.locator("#tiles li").first.drag_to(page.locator("#tiles li").last)
    expect(names).to_have_text(["tile-3", "tile-2", "start"])
    desk.press("Delete tile")
    expect(page.locator("#problems")).to_contain_text("There is no start tile")
    desk.press("Undo")
    expect(page.get_by_label("Tile name")).to_have_value("start")
    page.keyboard.press("Control+z")
    expect(names).to_have_text(["start", "tile-3", "tile-2"])
    desk.press("Redo")
    assert [tile["id"] for tile in desk.saved()["tiles"]] == ["tile-3", "tile-2", "start"]


def test_a_tile_is_painted_by_keyboard_and_by_touch(new_desk):
    desk = new_desk(**PHONE)
    page = desk.page
    desk.begin("Make a tile set", BLANK_MALL)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    desk.easel.press("ArrowRight")
    desk.easel.press("Shift+ArrowDown")
    desk.pick("Vortex")
    desk.easel.press("Space")
    expect(page.locator("#cursor")).to_have_text("[1, 0] Floor, Vortex (Yellow), Wall to the south")
    desk.easel.press("Delete")
    page.touchscreen.tap(*desk.point(3.5, 3.5))
    [tile] = desk.saved()["tiles"]
    assert tile["plan"][1] == "  -    "
    assert tile["features"][4:] == [{"kind": "vortex", "at": [3, 3], "colour": "yellow"}]
