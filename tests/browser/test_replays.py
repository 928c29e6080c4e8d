import pytest
from playwright.sync_api import expect

from frontend.templatetags.durations import duration
from tests.browser.people import PHONE, log_in
from tests.support.play import HUMAN_MS, shortest_way

PLAY = """
from games import kinds
from games.matches import dealing
from tests.support import results as r
cast = [r.account(f"replayed_{number}") for number in range(4)]
race = r.solve(dealing.start(kinds.RACE, cast[:2], r.standard_layout()))
print(r.solved_maze(cast[0]).id, race.id, r.played_magic_maze(*cast).id)
"""
KEYS = {"north": "ArrowUp", "east": "ArrowRight", "south": "ArrowDown", "west": "ArrowLeft"}


@pytest.fixture(scope="module")
def played(shared_site):
    return dict(zip(("maze", "race", "classic"), shared_site.shell(PLAY).split(), strict=True))


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def expect_colour(page, square, colour):
    """Waits until the middle of a Maze square has a colour."""
    page.wait_for_function(
        """([[x, y], colour]) => {
          const canvas = document.querySelector("canvas"), size = canvas.width / 14;
          const middle = [(x + 0.5) * size, (y + 0.5) * size];
          const { data } = canvas.getContext("2d").getImageData(...middle, 1, 1);
          return String(data.slice(0, 3)) === String(colour);
        }""",
        arg=[square, colour],
    )


def scrub_to_the_end(page, match):
    page.goto(f"/matches/{match['id']}/replay/")
    expect(part(page, "replay")).to_have_attribute("data-status", "playing")
    box = page.get_by_role("slider").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 5, box["y"], steps=5)
    page.mouse.up()
    expect(part(page, "replay")).to_have_attribute("data-status", match["status"])
    expect(part(page, "time")).to_have_text(duration(match["time_ms"]))


@pytest.mark.parametrize("game", ["maze", "race"])
def test_a_maze_replay_scrubbed_to_its_end_shows_the_stored_result(site, new_page, played, game):
    page, match = new_page(), site.anonymous().get(f"matches/{played[game]}/")
    scrub_to_the_end(page, match)
    steps = " · ".join(str(seat["steps"]) for seat in match["players"])
    expect(part(page, "progress")).to_have_text(f"Steps: {steps}")


def test_a_maze_replay_steps_plays_and_shows_the_shortest_way(site, new_page, played):
    page, [runner] = new_page(), site.state(played["maze"]).runners
    page.goto(f"/matches/{played['maze']}/replay/")
    page.get_by_role("button", name="One move on").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="One move back").click()
    expect(part(page, "progress")).to_have_text("Steps: 2")
    expect_colour(page, runner.trail[2], [255, 255, 0])
    page.get_by_label("Best route").check()
    expect_colour(page, runner.position, [0, 135, 60])
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play").click()
    expect(part(page, "replay")).to_have_attribute("data-status", "won")
    expect_colour(page, runner.position, [255, 255, 0])
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_magic_maze_replay_ends_as_stored_and_has_a_review(site, new_page, played):
    page, match = new_page(), site.anonymous().get(f"matches/{played['classic']}/")
    scrub_to_the_end(page, match)
    expect(part(page, "progress")).to_contain_text("Everybody is out")
    actions = [str(seat["steps"]) for seat in match["players"]]
    expect(part(page, "actions").locator("b")).to_have_text(actions)
    items = part(page, "items").get_by_role("button")
    expect(items).to_have_count(4)
    takers = part(page, "items").locator("bdi").all_inner_texts()
    assert set(takers) <= {seat["name"] for seat in match["players"]}
    items.last.click()
    expect(part(page, "progress")).to_contain_text("Alarm!")


def test_the_daily_maze_from_its_page_to_the_share_text_on_a_phone(site, new_page):
    page = new_page(**PHONE)
    log_in(page, name := site.sign_up().name)
    page.goto("/daily/")
    page.get_by_role("button", name="Play today's maze").click()
    expect(part(page, "maze")).to_have_attribute("data-status", "playing")
    setup = site.state(page.url.split("/")[-2]).setup
    for direction in shortest_way({"grid": setup.layout.grid, "position": setup.start}):
        page.keyboard.press(KEYS[direction], delay=HUMAN_MS)
    assert "⭐⭐⭐" in page.get_by_role("button", name="Share").get_attribute("data-share-text")
    page.get_by_role("link", name="How others did").click()
    expect(page.locator("tr.mine")).to_contain_text(name)
    for path in (
        "/daily/",
        "/leaderboards/?game=daily",
        "/records/?game=daily",
        f"/players/{name}/",
    ):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path


def test_the_api_browser_works_and_loads_nothing_from_outside(site, new_page):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs/")
    page.locator('[data-path="/api/v1/stats/"]').click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"running"')
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []


def test_dates_are_in_the_readers_zone(site, new_page):
    name = site.sign_up().name
    site.shell(f"Player.objects.filter(username={name!r}).update(date_joined='2027-03-01T23:30Z')")
    for zone, date in (("Asia/Tokyo", "2 Mar 2027"), ("America/Chicago", "1 Mar 2027")):
        page = new_page(timezone_id=zone, locale="en-GB")
        page.goto(f"/players/{name}/")
        expect(page.get_by_text("Here since")).to_contain_text(date)
