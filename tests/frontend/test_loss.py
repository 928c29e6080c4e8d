"""What the result of a lost Magic Maze match says, and where its moments lead."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.rules.magic_maze.nearness import Nearness
from games.rules.magic_maze.review import Flip, Phase, Review, Standstill

ALMOST = Nearness(170_400, 4, 4, 4, items_taken=4, heroes_out=3, actions_left=1, hourglasses_left=2)
REVIEW = Review(
    [],
    [],
    [],
    standstills=[
        Standstill(61_000, 12_300, "west", 1),
        Standstill(170_400, 9_600, None, None),
        Standstill(90_000, 6_000, "east", None),
    ],
    phases=[Phase("exploring", 0, 125_000), Phase("escaping", 125_000, 55_000)],
    flips=[Flip(20_000, -140_000), Flip(50_000, 160_000)],
)


def page(near=ALMOST, names=("Ada", "Ben"), review=REVIEW, difficulty="normal"):
    match = SimpleNamespace(id="abc", difficulty=difficulty)
    context = {"match": match, "review": review, "near": near, "names": names}
    return render_to_string("frontend/magic_maze/_loss.html", context)


def moments(*arguments, **options):
    """Each link's place in the replay, with its words."""
    html = page(*arguments, **options)
    links = re.findall(r'href="/matches/abc/replay/#t=(\d+)">(.*?)</a>', html, re.DOTALL)
    return [(int(at), " ".join(strip_tags(words).split())) for at, words in links]


def test_a_loss_says_how_near_it_was_where_time_went_and_who_was_waited_for():
    near = "You had all four items, and 3 heroes were out. A win was at least 1 action away."
    assert moments() == [
        (170_400, f"2:50 {near}"),
        (0, "0:00 You spent 2:05 exploring."),
        (125_000, "2:05 You spent 55 s running for the exits."),
        (20_000, "0:20 Flipping the timer early cost 2:20. Wait until time is low!"),
        (61_000, "1:01 Everyone waited 12 s for Ben to move west."),
        (90_000, "1:30 Nobody moved for 6 s."),
        (170_400, "2:50 Nobody moved for the last 10 s."),
    ]


def test_a_team_that_was_still_exploring_is_told_what_it_had_found():
    early = Nearness(0, 2, 1, 4, items_taken=0, heroes_out=0, actions_left=None, hourglasses_left=0)
    assert moments(early)[0][1] == "0:00 You had found 2 of 4 items and 1 of 4 exits."
    assert moments(replace(early, items_taken=1))[0][1].endswith("exits. 1 item was taken.")


@pytest.mark.parametrize(
    ("tips", "had_bots", "difficulty", "expected"),
    [
        (
            ["hourglass", "nudge"],
            True,
            "hard",
            ["An hourglass", "Take the", "Waiting for", "Try Easy:"],
        ),
        (["camera"], False, "normal", ["Switch off"]),
        ([], True, "easy", []),
    ],
)
def test_it_says_what_would_have_helped(tips, had_bots, difficulty, expected):
    html = page(review=replace(REVIEW, tips=tips, had_bots=had_bots), difficulty=difficulty)
    assert re.findall(r"<li>(\S+ \S+)", html) == expected
    assert ("What would have helped" in html) == bool(expected)


def test_a_name_stays_text():
    assert "for &lt;i&gt; to move" in moments(names=("Ada", "<i>"))[4][1]
