"""The layout editor, and through it, what both editors do to keep a drawing safe."""

from playwright.sync_api import expect

from tests.browser.people import PHONE

ROOM = "An empty room"
WALLED = "11110000000001"


def test_a_layout_is_painted_resized_generated_and_tried(desk, site):
    page, legend = desk.page, desk.page.locator("#legend")
    desk.begin_layout(ROOM)
    page.get_by_label("Show the steps to the goal").check()
    expect(legend).to_contain_text("A game can start here (120)")
    expect(legend).to_contain_text("Too far from the goal, or walled off (3)")
    desk.drag((11.5, 11.5), (12.5, 11.5))
    desk.click(11.5, 12.5)
    expect(page.locator("#problems")).to_contain_text("[12, 12] There is nowhere to start")
    desk.pick("Goal")
    desk.click(1.5, 1.5)
    desk.expect_clean()
    grid = desk.saved()["grid"]
    assert (grid[1], *grid[11:13]) == ("12000000000001", "10000000000111", "10000000000101")

    for label, value in {"Width": "999", "Height": "9", "Step limit": "60"}.items():
        page.get_by_label(label).fill(value)
    with page.expect_response("**/generate/"):
        desk.press("Generate a new maze")
    expect(page.get_by_label("Width")).to_have_value("101")
    expect(legend).not_to_contain_text("A game can start here (0)")
    desk.expect_clean()
    with page.context.expect_page() as opened:
        desk.press("Play it myself")
    opened.value.wait_for_url("**/matches/*/")
    layout = site.state(opened.value.url.split("/")[-2]).setup.layout
    assert (len(layout.grid[0]), len(layout.grid), layout.step_limit) == (101, 9, 60)
    with page.expect_download() as download:
        desk.press("Export this drawing")
    assert download.value.path().read_text().split("\n")[:-1] == ["step_limit: 60", *layout.grid]


def test_a_failed_save_loses_nothing_even_if_the_page_is_then_reloaded(desk):
    page = desk.page
    page.on("dialog", lambda warning: warning.accept())
    desk.begin_layout(ROOM)
    page.route("**/save/", lambda request: request.abort())
    desk.drag((1.5, 1.5), (3.5, 1.5))
    desk.press("Save draft")
    expect(desk.notice).to_contain_text("Your drawing is kept in this browser")
    assert desk.stored()["grid"][1] != WALLED
    page.unroute("**/save/")
    page.reload()
    expect(desk.notice).to_contain_text("Your unsaved changes from last time are back")
    assert desk.saved()["grid"][1] == WALLED


def test_two_editors_merge_and_cannot_overwrite_each_other_unawares(desk, new_desk):
    page, question = desk.page, desk.page.get_by_role("dialog")
    desk.begin_layout(ROOM)
    rival = new_desk()
    rival.page.goto(page.url)
    rival.page.get_by_label("Width").fill("")
    rival.page.get_by_label("Step limit").fill("33")
    rival.page.keyboard.press("Control+s")
    expect(rival.notice).to_contain_text("Draft saved")

    desk.drag((1.5, 1.5), (3.5, 1.5))
    merged = desk.saved()
    assert (merged["grid"][1], merged["step_limit"]) == (WALLED, 33)
    expect(page.get_by_label("Step limit")).to_have_value("33")

    rival.page.get_by_label("Step limit").fill("44")
    rival.saved()
    page.get_by_label("Step limit").fill("55")
    desk.press("Save draft")
    expect(question).to_contain_text("Not saved: Dora changed this")
    expect(question.get_by_role("row", name="Step limit")).to_have_text("Step limit5544")
    desk.press("Load theirs")
    expect(page.get_by_label("Step limit")).to_have_value("44")
    desk.press("Undo")
    desk.press("Save draft")
    expect(question).to_be_visible()
    assert desk.stored()["step_limit"] == 44
    desk.press("Keep mine here")
    expect(desk.notice).to_contain_text("the two are merged")
    assert desk.stored()["step_limit"] == 55

    page.get_by_role("link", name="Revisions").click()
    page.get_by_role("button", name="Restore").first.click()
    expect(page.get_by_label("Step limit")).to_have_value("44")

    rival.page.get_by_label("Step limit").fill("66")
    page.get_by_label("Step limit").fill("77")
    desk.saved()
    rival.press("Save draft")
    with rival.page.expect_navigation():
        rival.press("Save as a copy")
    assert (desk.stored()["step_limit"], rival.stored()["step_limit"]) == (77, 66)


def test_publish_waits_for_a_slow_save_and_an_old_tab_can_go_back_a_version(desk, new_desk):
    page, held = desk.page, []
    desk.begin_layout(ROOM)
    page.route("**/save/", lambda request: held.append(request), times=1)
    desk.drag((1.5, 1.5), (3.5, 1.5))
    desk.press("Save draft")
    desk.press("Publish")
    expect(desk.notice).to_contain_text("Still saving")
    held[0].continue_()
    expect(desk.notice).to_contain_text("Published as version 1")

    rival = new_desk()
    rival.page.goto(page.url)
    rival.page.get_by_label("Step limit").fill("33")
    rival.press("Publish")
    expect(rival.notice).to_contain_text("Published as version 2")
    desk.press("Load")
    expect(desk.notice).to_contain_text("This is version 1")
    desk.press("Publish")
    expect(desk.notice).to_contain_text("Published as version 3")
    assert desk.stored()["step_limit"] == 20


def test_a_maze_is_drawn_by_touch_and_outlives_its_deleted_draft(new_desk):
    desk = new_desk(**PHONE)
    page = desk.page
    desk.begin_layout(ROOM)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    desk.touch([(0.5, 1.5)], [(3.5, 1.5)])  # outwards from a wall
    desk.pick("Start here")
    desk.touch([(5.5, 5.5)])
    desk.pick("Wall")
    # A pinch about the middle shows 7 squares, from the fifth, and paints none.
    desk.touch([(6, 7)], [(6, 7), (8, 7)], [(4, 6), (8, 6)])
    expect(page.get_by_role("button", name="Zoom in")).to_be_disabled()
    desk.touch([(1, 1)])

    other = page.context.new_page()
    other.goto(page.url.replace("/change/", "/delete/"))
    other.get_by_role("button", name="Yes, I’m sure").click()
    expect(other.get_by_text("deleted successfully")).to_be_visible()
    desk.press("Save draft")
    with page.expect_navigation():
        desk.press("Save as a copy")
    drawn = desk.stored()
    inside = {(x, y) for y in range(1, 13) for x in range(1, 13) if drawn["grid"][y][x] == "1"}
    assert (inside, drawn["start"]) == ({(1, 1), (2, 1), (3, 1), (4, 4)}, [5, 5])
