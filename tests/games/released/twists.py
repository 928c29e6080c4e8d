"""How to tell from a recording that a level's own rule came into play."""

import json

from games.rules.grid import DIRECTIONS, step


def events(play):
    return [json.loads(body) for body in play["log"]]


def changes(play, kind):
    return [each for event in events(play) for each in event["changes"] if each["type"] == kind]


def together(play, *kinds):
    """The events that hold all these kinds of change."""
    return [e for e in events(play) if set(kinds) <= {each["type"] for each in e["changes"]}]


def refused(play, what, code):
    return [each for each in play["script"] if (each["do"], each.get("code")) == (what, code)]


def _is_first(play):
    return play["rules_version"] == 1


def _tiles(play):
    return play["views"][-1]["view"]["tiles"]


def _squares(play, kind):
    return [each for tile in _tiles(play) for each in tile["squares"] if each.get("kind") == kind]


def _spent(play, kind):
    places = [square["at"] for square in _squares(play, kind)]
    return [each for each in changes(play, "square_spent") if each["at"] in places]


def _kept_off(play):
    """Whether a move to a restricted square was refused."""
    rules = [r for each in changes(play, "restrictions_changed") for r in each["restrictions"]]
    return any(
        each["fields"].get("to") in rule["squares"]
        for each in play["script"]
        if each.get("why") == "restricted" and each["code"] == "blocked"
        for rule in rules
    )


def _through_a_low_door(play):
    doors = [
        each for tile in _tiles(play) for each in tile["barriers"] if each["kind"] == "low_door"
    ]
    edges = [{tuple(door["at"]), step(tuple(door["at"]), door["side"])} for door in doors]
    walks = [each for each in changes(play, "hero_moved") if each["action"] in DIRECTIONS]
    return any({tuple(each["origin"]), tuple(each["to"])} in edges for each in walks)


def _vortex_after_the_alarm(play):
    alarms = together(play, "alarm_sounded")
    later = events(play)[alarms[0]["seq"] :] if alarms else []
    return any(each.get("action") == "vortex" for event in later for each in event["changes"])


def _silent_flip(play):
    return changes(play, "clock_set") and not changes(play, "talk_opened")


TWISTS = {
    1: lambda p: together(p, "item_taken", "alarm_sounded") and changes(p, "clock_set"),
    2: lambda p: len(changes(p, "hero_left")) == len(_squares(p, "exit")) == 4,
    3: lambda p: together(p, "clock_set", "hands_changed"),
    4: lambda p: together(p, "tile_placed", "talk_opened") and _through_a_low_door(p),
    5: lambda p: len(together(p, "tile_placed", "far_sight_changed")) > 1,
    6: lambda p: _kept_off(p) and _spent(p, "camera"),
    7: lambda p: _kept_off(p) and len(_squares(p, "camera")) == 4 and _spent(p, "camera"),
    8: lambda p: any(each["next_tile"] for each in changes(p, "stack_changed")),
    9: lambda p: (
        refused(p, "Signal", "not_your_action")
        and together(p, "signalled", "pawn_moved")
        and changes(p, "hands_changed")
    ),
    10: lambda p: any(each["hero"] != each["colour"] for each in changes(p, "item_taken")),
    11: lambda p: together(p, "clock_set", "tiles_discarded" if _is_first(p) else "tiles_returned"),
    12: lambda p: (
        {("hello", "silence"), ("👍", None)}
        == {(each["text"], each["code"]) for each in p["script"] if each.get("why") == "window"}
    ),
    13: lambda p: (
        sum(tile["start"] for tile in _tiles(p)) == 2
        and (_vortex_after_the_alarm(p) if _is_first(p) else _kept_off(p))
    ),
    14: lambda p: _silent_flip(p) and changes(p, "signalled"),
    15: lambda p: _silent_flip(p) and refused(p, "Signal", "not_your_action"),
    16: lambda p: any(
        each["fields"]["action"] == "vortex" for each in refused(p, "Act", "not_your_action")
    ),
    17: _kept_off,
}
