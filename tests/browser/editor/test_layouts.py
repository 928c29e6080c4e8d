"""The layout editor, and through it, what both editors do to keep a drawing safe."""

from playwright.sync_api import expect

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
