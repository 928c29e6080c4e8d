"""The big screen's staging: what is heard, and what is counted."""

import re

from playwright.sync_api import expect

from tests.browser.test_together import PROJECTOR, press

COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""
NOTE_CALLOUTS = """
    window.called = new Set();
    new MutationObserver(() => called.add(document.querySelector(".callout")?.dataset.kind))
        .observe(document, { attributeFilter: ["data-kind"], subtree: true });
"""


def test_arrivals_are_heard_until_the_host_mutes_and_the_last_seconds_are_counted(new_page, site):
    screen = new_page(impatient=True, **PROJECTOR)
    screen.add_init_script(COUNT_NOTES + NOTE_CALLOUTS)
    screen.goto("/parties/")
    press(screen, "Host Mall")
    code = screen.locator(".door .code").inner_text()
    expect(screen.locator(".headcount")).to_have_class(re.compile("entering"))
    screen.locator(".door .code").click()
    expect(screen.get_by_text("Click for sound")).to_be_hidden()

    def arrive():
        guest = site.sign_up()
        guest.post(f"parties/{code}/join/")
        expect(screen.locator(".arrivals .entering", has_text=guest.name)).to_be_visible()
        return guest

    arrive()
    screen.wait_for_function("() => notes > 0")
    press(screen, "Mute")
    heard = screen.evaluate("notes")
    guest = arrive()
    headers = {"X-CSRFToken": screen.evaluate("document.cookie.match(/csrftoken=(\\w+)/)[1]")}
    screen.request.patch(f"/api/v1/parties/{code}/", data={"clock_seconds": 12}, headers=headers)
    screen.request.post(f"/api/v1/parties/{code}/start/", data={}, headers=headers)
    with guest.socket(guest.get(f"parties/{code}/")["match"]):  # a match starts once it is watched
        screen.wait_for_function("() => called.has('countdown') && called.has('last')")
    assert screen.evaluate("notes") == heard
