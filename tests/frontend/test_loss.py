"""What the result of a lost Magic Maze match says, and where its moments lead."""

import re
from dataclasses import replace
from types import SimpleNamespace

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.rules.magic_maze.nearness import Nearness
from games.rules.magic_maze.review import Flip, Phase, Review, Wait

ALMOST = Nearness(170_400, 4, 4, 4, items_taken=4, heroes_out=3, actions_left=1, hourglasses_left=2)
REVIEW = Review(
    [],
    [],
    [],
    waits=[Wait(1, 20_000, 61_000, 12_300, "west"), Wait(0, 9_600, 170_400, 9_600, None)],
    phases=[Phase("exploring", 0, 125_000), Phase("escaping", 125_000, 55_000)],
    flips=[Flip(20_000, -140_000), Flip(50_000, 160_000)],
)


def moments(near=ALMOST, names=("Ada", "Ben")):
    """Each link's place in the replay, with its words."""
    match = SimpleNamespace(id="abc", ending="out_of_time")
    context = {"match": match, "review": REVIEW, "near": near, "names": names}
    html = render_to_string("frontend/magic_maze/_loss.html", context)
    links = re.findall(r'href="/matches/abc/replay/#t=(\d+)">(.*?)</a>', html, re.DOTALL)
    return [(int(at), " ".join(strip_tags(words).split())) for at, words in links]


def test_a_loss_says_how_near_it_was_where_time_went_and_who_was_waited_for():
    near = "You had all four items, and 3 heroes were out. A win was at least 1 action away."
    assert moments() == [
        (170_400, f"2:50 {near} 2 hourglasses were still unused."),
        (0, "0:00 Exploring took 2:05."),
        (125_000, "2:05 Running for the exits took 55 s."),
        (20_000, "0:20 Using an hourglass early cost 2:20. Wait until time is low!"),
        (61_000, "1:01 Everyone waited 12 s for Ben to make a move: west."),
        (170_400, "2:50 The last nudge went to Ada. Then all stood still for 10 s."),
    ]


def test_a_team_that_was_still_exploring_is_told_what_it_had_found():
    early = Nearness(0, 2, 1, 4, items_taken=0, heroes_out=0, actions_left=None, hourglasses_left=0)
    assert moments(early)[0][1] == "0:00 You had found 2 of 4 items and 1 of 4 exits."
    assert moments(replace(early, items_taken=1))[0][1].endswith("exits. 1 item was taken.")


def test_a_name_stays_text():
    assert "for &lt;i&gt; to make" in moments(names=("Ada", "<i>"))[4][1]
