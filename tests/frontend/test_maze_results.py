"""What a Maze's result, a challenge and a shared daily say, and to whom."""

import html
import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from games.accounts import notices, relationships
from games.matches import endings
from games.modes import daily
from tests.support.results import account, end, finish

pytestmark = pytest.mark.django_db


def words(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def run(player, *, assisted=False, **how):
    match = end(player, **how)
    match.seats.update(fault="assisted" if assisted else "")
    endings.announce()
    return match


def lead(client, match):
    """The result's headline and stars."""
    panel = client.get(f"/matches/{match.id}/result/").text
    headline = re.search("<h2>(.*?)</h2>", panel, re.DOTALL)[1]
    return words(headline), int(re.search(r"Stars: (\d)", panel)[1])


def told(player):
    return [str(notice) for notice in notices.unseen(player.pk)]


def shared(client, path):
    found = re.search('data-share="(.*?)" data-share-text="(.*?)"', client.get(path).text, re.S)
    return found[1], found[2].splitlines()[:2]


@pytest.mark.parametrize(
    ("how", "mine", "theirs", "stars"),
    [
        ({}, "Perfect route! 5.00 s", "ann solved it in 5.00 s", 3),
        ({"steps": 12}, "You made it! 5.00 s", "ann solved it in 5.00 s", 2),
        ({"steps": 14}, "You made it! 5.00 s", "ann solved it in 5.00 s", 1),
        ({"par": 60, "steps": 66}, "You made it! 5.00 s", "ann solved it in 5.00 s", 2),
        ({"assisted": True}, "Solved with help", "ann solved it with help", 0),
        ({"status": "lost"}, "Out of steps!", "ann did not make it", 0),
    ],
)
def test_a_result_leads_with_a_headline_and_stars(client, ann, how, mine, theirs, stars):
    match = run(ann, **how)
    assert lead(client, match) == (mine, stars)
    client.logout()
    assert lead(client, match) == (theirs, stars)


@pytest.mark.parametrize(
    ("anns", "bobs", "to_ann", "to_bob", "to_others"),
    [
        ({}, {"time_ms": 4000}, "bob beat you", "You beat ann!", "bob beat ann"),
        ({}, {"time_ms": 6000}, "You beat bob!", "ann beat you", "ann beat bob"),
        ({}, {"status": "lost"}, "You beat bob!", "ann beat you", "ann beat bob"),
        ({}, {"time_ms": 900, "assisted": True}, "You beat bob!", "ann beat you", "ann beat bob"),
        ({"assisted": True}, {"time_ms": 9000}, "bob beat you", "You beat ann!", "bob beat ann"),
        ({"status": "lost"}, {"assisted": True}, *["Nobody wins"] * 3),
        ({}, {}, *["Nobody wins"] * 3),
    ],
)
def test_a_challenge_says_who_won(client, ann, anns, bobs, to_ann, to_bob, to_others):
    answer = run(bob := account("bob"), ghost=run(ann, **anns), **bobs)
    assert lead(client, answer)[0] == to_ann
    client.force_login(bob)
    assert lead(client, answer)[0] == to_bob
    client.logout()
    assert lead(client, answer)[0] == to_others


def test_the_challenger_hears_of_a_first_try_and_a_first_win_and_sees_who_tried(client, ann):
    ghost, bob, heard = finish(ann), account("bob"), []
    finish(ann, ghost=ghost, time_ms=1000)
    finish(account("dee"), ghost=ghost, status="abandoned", steps=0)
    for time_ms in (7000, 6000, 4000, 3000):
        finish(bob, ghost=ghost, time_ms=time_ms)
        heard.append([str(notice) for notice in notices.take(ann.pk, 9)])
    tried = "bob tried your challenge and did not beat you."
    assert heard == [[tried], [], ["bob beat your challenge!"], []]
    run(account("cy"), ghost=ghost, time_ms=900, assisted=True)
    page = words(client.get(notices.unseen(ann.pk).get().link).text)
    assert "Who has tried bob Tries: 4 Won 3.00 s cy Solved with help Maze rules" in page


def test_neither_a_blocked_player_nor_a_crowd_pesters_the_challenger(ann):
    ghost = finish(ann)
    relationships.block(ann, pest := account("pest"))
    finish(pest, ghost=ghost)
    assert told(ann) == []
    for number in range(5):
        finish(account(f"fan{number}"), ghost=ghost)
    assert len(told(ann)) == notices.MOST_UNSEEN_OF_RIVALS


def test_an_assisted_daily_is_shared_as_one(client, ann):
    match = run(ann, game="daily", day=daily.today(), assisted=True)
    text = [f"Mazesite daily maze {match.day}", "Solved with help"]
    for path in ("/daily/", f"/matches/{match.id}/result/"):
        assert shared(client, path) == ("/daily/", text)


def test_todays_page_shares_the_try_that_counts(client, ann):
    finish(ann, game="daily", day=daily.today(), status="lost")
    finish(ann, game="daily", day=daily.today(), is_practice=True)
    assert shared(client, "/daily/")[1][1] == "Not solved"


def test_a_past_day_that_was_lost_and_then_solved_is_shared_as_solved(client, ann):
    day = daily.today() - timedelta(days=3)
    for status in ("lost", "won", "lost"):
        finish(ann, game="daily", day=day, status=status, is_practice=True)
    text = [f"Mazesite daily maze {day} (practice)", "⭐⭐⭐ 5.00\xa0s"]
    assert shared(client, f"/daily/?day={day}") == (f"/daily/?day={day}", text)


@pytest.mark.parametrize(
    ("game", "title"), [("race", "Leave the race?"), ("daily", "Only your first try counts")]
)
def test_the_question_before_leaving_fits_the_game(client, ann, game, title):
    page = client.get(finish(ann, game=game).get_absolute_url()).text
    assert f'<h2 id="ask-title">{title}</h2>' in page
