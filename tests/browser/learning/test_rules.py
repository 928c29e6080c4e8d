import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.services import wait_until

# An undrawn canvas, or one with only a floor on it, is one colour all over.
PLAIN_CANVASES = """() => [...document.querySelectorAll("canvas")].filter((canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size < 3;
}).map((canvas) => canvas.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(
    ("link", "pictures", "words"),
    [
        ("Maze rules", 5, "Step 21 loses"),
        ("Magic Maze rules", 100, "One hero to a tile"),
        ("Tutorial", 6, "Teamwork"),
    ],
)
def test_every_picture_is_drawn_and_the_page_fits_a_phone(new_page, link, pictures, words):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_role("contentinfo").get_by_role("link", name=link, exact=True).tap()
    expect(page.get_by_role("main")).to_contain_text(words)
    page.wait_for_load_state()
    assert page.locator("canvas").count() >= pictures
    wait_until(lambda: not page.evaluate(PLAIN_CANVASES), "every picture")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
