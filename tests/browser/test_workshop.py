"""A child on a phone draws a maze, beats it, sends the link, and sees a friend's time arrive."""

from playwright.sync_api import expect

from tests.support.client import PASSWORD, new_name

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SIDE = 14
AROUND_THE_WALL = ["north", "east", "east", "south", "east", "east", "east", "east"]


def paint(page, brush, x, y):
    page.get_by_role("radio", name=brush, exact=True).check()
    easel = page.locator("#easel")
    square = easel.bounding_box()["width"] / SIDE
    easel.tap(position={"x": (x + 0.5) * square, "y": (y + 0.5) * square})


def solve(page):
    expect(page.locator("[data-part=par]")).to_have_text(str(len(AROUND_THE_WALL)))
    for way in AROUND_THE_WALL:
        page.locator(f"[data-part={way}]").tap()
        page.wait_for_timeout(200)  # a run that is faster than a person gets no best time
    expect(page.get_by_role("heading", name="Perfect route")).to_be_visible()


def test_draw_beat_and_share(new_page):
    editor = new_page(**PHONE)
    editor.goto("/workshop/")
    editor.get_by_role("button", name="Draw a maze").tap()
    expect(editor.locator("#verdict")).to_contain_text("No problems")
    paint(editor, "Wall", 7, 12)
    paint(editor, "Start here", 6, 12)
    with editor.context.expect_page() as opened:
        editor.get_by_role("button", name="Play", exact=True).tap()
    child = opened.value
    solve(child)
    child.get_by_label("What is it called?").fill("Dragon den")
    child.get_by_role("button", name="Sign up and publish").tap()
    child.get_by_label("Name").fill(new_name())
    child.get_by_label("Password", exact=True).fill(PASSWORD)
    child.get_by_label("Password again").fill(PASSWORD)
    child.get_by_role("button", name="Sign up").tap()
    child.get_by_role("button", name="Publish and share").tap()

    friend = new_page(**PHONE)
    friend.goto(child.get_by_role("button", name="Share").get_attribute("data-share"))
    friend.get_by_role("link", name="Play", exact=True).tap()
    expect(friend.get_by_role("heading", name="Dragon den")).to_be_visible()
    solve(friend)

    child.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # back from a chat
    expect(child.get_by_text("beat “Dragon den”!")).to_be_visible()
    child.get_by_role("link", name="Open").tap()
    expect(child.locator(".people li")).to_contain_text("Guest")
