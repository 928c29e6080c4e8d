"""The Sprint, challenges and the daily, on small screens."""

import re

from playwright.sync_api import expect

from tests.browser.maze.runner import GOLD
from tests.browser.people import PHONE
from tests.support.services import wait_until

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
# Notes what a finger that is still going would press, at the moment that the result comes up.
WHAT_IS_UNDER = """([x, y]) => {
    const result = document.querySelector("[data-part=result]");
    new MutationObserver(() => {
        const pressable = document.elementFromPoint(x, y).closest("a, button, summary");
        const isGuarded = getComputedStyle(result.querySelector("a")).pointerEvents === "none";
        window.under = [pressable?.textContent ?? null, isGuarded];
    }).observe(result, { attributeFilter: ["hidden"] });
}"""


def sprint_to_the_end(runner):
    for number in range(1, 6):
        expect(runner.part("narration")).to_contain_text(f"Maze {number} of 5. You are at")
        runner.dash(runner.way())
    runner.expect_status("won")


def test_a_sprint_is_restarted_won_and_answered_by_a_visitor(new_runner):
    ann = new_runner(**SMALL_PHONE).start(path="/sprint/")
    given_up = ann.match_id
    ann.dash(ann.way()[:1])
    ann.page.keyboard.press("r")
    wait_until(lambda: ann.match_id != given_up, "another Sprint")
    ann.expect_steps(0)
    south = ann.part("south").bounding_box()
    assert south["y"] + south["height"] <= 568
    ann.page.evaluate(WHAT_IS_UNDER, [south["x"] + 20, south["y"] + 20])
    sprint_to_the_end(ann)
    link = ann.button("Share").get_attribute("data-share")
    assert ann.page.evaluate("under") == [None, True]
    expect(ann.button("Play again")).to_be_in_viewport(ratio=1)

    bob = new_runner(**SMALL_PHONE)
    bob.page.goto(link)
    bob.page.get_by_role("button", name="Start").click()
    bob.wait_for_play()
    assert bob.state.mazes == ann.state.mazes
    sprint_to_the_end(bob)
    expect(bob.part("splits").get_by_text(re.compile("ahead|behind"))).to_have_count(5)
    expect(bob.page.locator(".duel dd")).to_have_text([re.compile(r"\d")] * 2)
    expect(bob.button("Share")).to_have_attribute("data-share", re.compile(bob.match_id))
    assert bob.page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_daily_asks_before_its_ranked_attempt_is_lost_and_is_playable_at_400_percent(
    new_runner,
):
    runner = new_runner(viewport={"width": 320, "height": 256})
    page = runner.page
    page.goto("/daily/")
    page.get_by_role("button", name="Play today's maze").click()
    runner.wait_for_play()
    expect(runner.part("board")).to_be_in_viewport(ratio=0.98)
    assert runner.part("board").bounding_box()["width"] >= 240

    page.keyboard.press("Escape")
    page.get_by_role("button", name="Keep playing").click()
    page.keyboard.press("w")
    assert (runner.state.status, runner.state.runners[0].assisted) == ("playing", False)
    page.get_by_role("dialog").get_by_role("button", name="Tell me the route").click()
    expect(runner.part("narration")).to_contain_text("steps away")
    way = runner.way()
    for start in range(0, len(way), 20):
        runner.dash(way[start : start + 20])
        wait_until(lambda n=start: runner.state.runners[0].steps >= min(len(way), n + 20), "steps")
    expect(runner.part("result")).to_contain_text("Solved with help")

    page.get_by_role("link", name="Watch the replay").click()
    expect(runner.part("progress")).to_have_text("Steps: 0")
    page.keyboard.press("ArrowRight")  # past the asking
    for steps, name in enumerate(["speed", "way", "scrubber", "back"], 1):
        runner.part(name).press("ArrowRight")
        expect(runner.part("progress")).to_have_text(f"Steps: {steps}")
    runner.part("way").press("Space")
    expect(runner.part("replay")).to_have_attribute("data-status", "won")
    expect(runner.part("way")).not_to_be_checked()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_whoever_reaches_the_goal_but_loses_a_challenge_gets_no_tick(new_runner):
    runner = new_runner().start()
    runner.dash(runner.way())
    runner.page.goto(runner.button("Share").get_attribute("data-share"))
    runner.page.get_by_role("button", name="Race your ghost").click()
    runner.wait_for_play()
    runner.page.keyboard.press("w")
    expect(runner.part("narration")).to_contain_text("away:")
    runner.dash(runner.way())
    expect(runner.part("result")).to_contain_text("Your ghost beat you")
    assert runner.pixel((280, 227)) != GOLD


def asked_about_leaving_the_daily(runner):
    runner.page.goto("/daily/")
    runner.page.get_by_role("button", name="Play today's maze").click()
    runner.wait_for_play()
    runner.page.keyboard.press("Escape")
    return runner


def test_the_daily_is_given_up_once_that_is_confirmed(new_runner):
    runner = asked_about_leaving_the_daily(new_runner())
    match_id = runner.match_id
    runner.page.get_by_role("button", name="Give up and leave").click()
    expect(runner.page).to_have_url("/")
    wait_until(lambda: runner.site.state(match_id).status == "abandoned", "the run to end")


def test_a_question_asked_right_after_another_gets_its_own_answer(new_runner):
    runner = asked_about_leaving_the_daily(new_runner())
    # In one go, as on a busy phone: the second question opens before the first's `close` event.
    runner.page.get_by_role("button", name="Keep playing").evaluate(
        "keep => { keep.click(); document.querySelector('[data-part=way]').click(); }"
    )
    runner.page.get_by_role("dialog").get_by_role("button", name="Tell me the route").click()
    expect(runner.part("narration")).to_contain_text("steps away")
    runner.dash(runner.way()[:1])
    wait_until(lambda: runner.state.runners[0].steps == 1, "the run to go on")


def test_after_an_outage_only_the_time_that_counts_is_shown(site, new_runner):
    runner = new_runner(**SMALL_PHONE).start()
    runner.dash(runner.way())
    runner.expect_status("won")
    expect(runner.part("time")).to_be_visible()
    site.shell(f"Match.objects.filter(pk='{runner.match_id}').update(given_back_ms=5000)")
    runner.page.goto(f"{site.url}/matches/{runner.match_id}/")
    expect(runner.part("result")).to_contain_text("The site was interrupted")
    expect(runner.part("time")).to_be_hidden()
