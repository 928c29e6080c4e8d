from random import Random

from games.rules.magic_maze.awards import DEEDS, Award, awards


def test_each_award_goes_to_whoever_did_most_of_it_among_those_still_without_one():
    deeds = [{"north": 9, "items": 1}, {"south": 7, "items": 3}, {"east": 2, "explore": 8}, {}]
    assert awards(deeds) == [("north", 9), ("items", 3), ("explore", 8), (None, 0)]


def test_two_players_with_the_same_one_action_both_get_its_award():
    assert awards([{"west": 2}, {"west": 5}]) == [("west", 2), ("west", 5)]


def test_every_award_is_true_and_only_the_idle_are_lookouts():
    random = Random(1)
    for _ in range(300):
        deeds = [
            {deed: random.randint(1, 30) for deed in random.sample(DEEDS, random.randint(0, 3))}
            for _seat in range(random.randint(1, 9))
        ]
        for did, award in zip(deeds, awards(deeds), strict=True):
            assert award in did.items() if did else award == Award(None, 0)
