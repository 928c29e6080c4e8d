"""The admin's editor, as a designer uses it."""

import json

from playwright.sync_api import expect

from tests.support.client import new_name

TILE_OVERHANG = 0.75


class Desk:
    """Points are in squares from the drawing's corner: (0.5, 0.5) is the first square's middle."""

    def __init__(self, page):
        self.page = page
        self.notice = page.locator("#notice")
        self.verdict = page.locator("#verdict")
        self.easel = page.get_by_role("application", name="Painting area")
        self.span, self.margin = 4 + 2 * TILE_OVERHANG, TILE_OVERHANG

    def begin(self, link, source):
        self.page.get_by_role("link", name=link).click()
        self.page.get_by_label("Begin with").select_option(label=source)
        return self.name_and_open()

    def begin_layout(self, source):
        self.span, self.margin = 14, 0
        return self.begin("Make a layout", source)

    def name_and_open(self):
        title = new_name("design")
        self.page.get_by_label("Title").fill(title)
        self.press("Open the editor")
        expect(self.verdict).to_contain_text("problem")
        return title

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def pick(self, *names):
        for name in names:
            self.page.get_by_role("radio", name=name, exact=True).check()

    def point(self, x, y):
        self.easel.scroll_into_view_if_needed()
        box = self.easel.bounding_box()
        size = box["width"] / self.span
        return box["x"] + (x + self.margin) * size, box["y"] + (y + self.margin) * size

    def click(self, x, y, **options):
        self.page.mouse.click(*self.point(x, y), **options)

    def drag(self, start, end):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end))
        self.page.mouse.up()

    def touch(self, *moments):
        """Each moment lists where the fingers are. After the last, they are lifted."""
        device, down = self.page.context.new_cdp_session(self.page), 0
        for fingers in moments:
            points = [dict(zip("xy", self.point(*at), strict=True)) for at in fingers]
            kind, down = "touchStart" if len(points) > down else "touchMove", len(points)
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def expect_clean(self):
        expect(self.page.locator("#problems")).not_to_have_attribute("aria-busy", "true")
        expect(self.verdict).to_contain_text("No problems")

    def saved(self):
        """Saves, and gives the drawing as the server then has it."""
        with self.page.expect_response("**/save/") as answer:
            self.press("Save draft")
        assert answer.value.ok, answer.value.text()
        expect(self.page.get_by_text("Unsaved changes", exact=True)).to_be_hidden()
        return self.stored()

    def stored(self):
        answer = self.page.request.get(self.page.url.replace("/change/", "/drawing/"))
        return json.loads(answer.text())["drawing"]
