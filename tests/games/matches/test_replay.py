import msgspec
import pytest

from games.matches import replay
from games.matches.fold import Entry
from games.models import TileSet
from games.rules.magic_maze.changes import HeroMoved, ItemTaken
from games.rules.magic_maze.review import review as review_of
from tests.support.results import account, played_magic_maze


def test_a_review_has_items_actions_and_the_longest_stalls():
    north = HeroMoved("green", "north", (1, 1), (1, 0))
    events = [
        ("started", 3000, None, ()),
        ("moved", 5500, 0, (north,)),
        ("signalled", 7000, 1, ()),  # not an action, so the stall goes on
        ("explored", 11_500, 1, ()),
        ("moved", 12_000, 0, (north, ItemTaken("green", "green"))),
        ("moved", 14_000, 0, (north,)),
        ("ended", 18_000, None, ()),
    ]
    review = review_of([Entry(*event, 0, None) for event in events], seats=2, starts_at=3000)
    assert review.items == [(9000, "green", 0)]
    assert review.actions == [{"north": 3}, {"explore": 1}]
    assert review.stalls == [(2500, 6000, 1), (11_000, 4000, None), (0, 2500, 0)]


@pytest.mark.django_db
def test_editing_a_tile_set_leaves_an_old_replay_as_it_was():
    match = played_magic_maze(*map(account, "abcd"))
    before = replay.load(match)
    assert [sum(used.values()) for used in before.review.actions] == [
        seat.steps for seat in match.seats.all()
    ]
    classic = TileSet.objects.get(slug="classic")
    classic.publish(msgspec.structs.replace(classic.current.value, tiles=()))
    match.refresh_from_db()
    assert replay.load(match) == before
