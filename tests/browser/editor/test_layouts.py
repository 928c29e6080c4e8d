"""The layout editor, and through it, what both editors do to keep a drawing safe."""

from playwright.sync_api import expect

ROOM = "An empty room"
WALLED = "11110000000001"


def test_a_layout_is_painted_resized_generated_and_tried(desk, site):
    page, legend = desk.page, desk.page.locator("#legend")
    desk.begin_layout(ROOM)
    expect(legend).to_contain_text("Allowed starts: 120, par 6 to 20")
    expect(legend).to_contain_text("Left out as unwinnable: 3")
    desk.drag((11.5, 11.5), (12.5, 11.5))
    desk.click(11.5, 12.5)
    expect(page.locator("#problems")).to_contain_text("[12, 12] There is no fair start")
    desk.pick("Goal")
    desk.click(1.5, 1.5)
    desk.expect_clean()
    grid = desk.saved()["grid"]
    assert (grid[1], *grid[11:13]) == ("12000000000001", "10000000000111", "10000000000101")

    for label, value in {"Width": "99", "Height": "9", "Step limit": "60"}.items():
        page.get_by_label(label).fill(value)
    with page.expect_response("**/generate/"):
        desk.press("Generate a new maze")
    expect(page.get_by_label("Width")).to_have_value("40")
    expect(legend).not_to_contain_text("Allowed starts: 0")
    desk.expect_clean()
    with page.context.expect_page() as opened:
        desk.press("Play it myself")
    opened.value.wait_for_url("**/matches/*/")
    layout = site.state(opened.value.url.split("/")[-2]).setup.layout
    assert (len(layout.grid[0]), len(layout.grid), layout.step_limit) == (40, 9, 60)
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


def test_two_editors_cannot_overwrite_each_other_unawares(desk, new_desk):
    desk.begin_layout(ROOM)
    rival = new_desk()
    rival.page.goto(desk.page.url)
    rival.page.get_by_label("Step limit").fill("33")
    assert rival.saved()["step_limit"] == 33

    desk.drag((1.5, 1.5), (3.5, 1.5))
    desk.press("Save draft")
    expect(desk.notice).to_contain_text("Not saved: Dora changed this")
    with desk.page.expect_navigation():
        desk.press("Save mine as a copy")
    assert (desk.stored()["grid"][1], rival.stored()["step_limit"]) == (WALLED, 33)

    desk.page.goto(rival.page.url)
    desk.drag((1.5, 1.5), (3.5, 1.5))
    desk.saved()
    rival.page.get_by_label("Step limit").fill("44")
    rival.press("Save draft")
    rival.press("Load theirs")
    expect(rival.page.get_by_label("Step limit")).to_have_value("33")
    rival.press("Undo")
    desk.saved()
    rival.press("Save draft")
    rival.press("Overwrite theirs")
    expect(rival.notice).to_contain_text("Draft saved")
    assert desk.stored()["step_limit"] == 44
