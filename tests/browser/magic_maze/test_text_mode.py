"""The board for somebody who cannot see it."""

import re

from tests.browser.magic_maze.devices import Keyboard

MOST_ERRANDS = 20


def test_mall_is_won_from_the_text_alone(site, solo):
    board, match_id = solo()
    press = board.page.keyboard.press
    lines = board.page.get_by_role("log", name="What happens").locator("p")

    def ask(key):
        press(key)
        return lines.last.text_content()

    def act(*keys):
        """Presses keys, and waits to hear what came of them."""
        for key in keys[:-1]:
            assert "Space confirms" in ask(key)
        heard = lines.last.element_handle()
        press(keys[-1])
        heard.wait_for_selector("xpath=following-sibling::p", state="attached")
        return lines.last.text_content()

    def follow(way):
        for action, count in re.findall(r"(north|east|south|west|escalator|vortex) ?(\d*)", way):
            key, times = Keyboard.ACTIONS[action], int(count or 1)
            if action == "vortex":
                assert "goes by vortex" in act(*[key] * times, "Space")
            else:
                assert all("hero goes" in act(key) for _ in range(times))

    assert ask("x") == "Text mode is on."
    assert re.fullmatch(r"Yellow hero: floor\. North: .+ East: .+ South: .+ West: .+", ask("1"))
    assert ask("a") == "Your moves for the yellow hero: north 1, east 1, south 1, west 1."

    for errand in range(MOST_ERRANDS):
        status = ask("t")
        if "You win" in status:
            break
        press(str(errand % 4 + 1))
        ways = dict(re.findall(r"(\w+): ([^.]+)\.", ask("w")))
        if ways.get("Item") == "none known":
            follow(ways["Door"])
            assert "purple item" in act("e")
        elif ways:
            follow(ways["Exit" if "Alarm" in status else "Item"])

    assert "You win" in status
    assert site.state(match_id).status == "won"
