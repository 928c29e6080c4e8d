"""Seeded makers of input that must be refused."""

import json

from games.rules.commands import ACTIONS, COLOURS

ODD_TEXT = [
    "",
    " ",
    "\0",
    "\ud800",
    "../../x",
    "<script>",
    "%s",
    "{{7*7}}",
    "' OR 1=1 --",
    "٣",
    "²",
]
ODD_VALUES = [None, True, -1, 2**31, 2**63, 10**40, 1.5, [], {}, [[]], [1], [1, 2, 3], {"a": 1}]


def odd_text(random):
    if random.random() < 0.7:
        return random.choice(ODD_TEXT) + random.choice(["", "", "\0", "x" * 500])
    return "".join(chr(random.randrange(0x2FFFF)) for _ in range(random.randrange(1, 12)))


def odd_value(random):
    return odd_text(random) if random.random() < 0.5 else random.choice(ODD_VALUES)


def bad_frame(random, number, state, seat):
    """A frame that cannot be accepted from this seat in this state of a Mall match."""
    hero = random.choice(COLOURS)
    x, y = state["heroes"][hero]
    hand = state["hands"][seat]
    act = {"type": "act", "id": f"f{number}", "action": hand[0], "hero": hero, "from": [x, y]}
    far = [x + random.choice([-1, 1]) * random.randrange(2, 10 ** random.randrange(1, 18)), y]
    message = random.choice(
        [
            act | {"action": random.choice([each for each in ACTIONS if each not in hand])},
            act | {"from": far},
            act | {"to": far},
            act | {random.choice(["type", "action", "hero", "from"]): odd_value(random)},
            {"type": "signal", "id": act["id"], "seat": random.choice([seat, -1, 8, 2**70, "1"])},
            {"type": "aim", "id": act["id"], "act": {"action": hand[0], "hero": hero, "to": far}},
            {"type": "point", "id": act["id"], "at": odd_value(random)},
            {"type": "chat", "id": act["id"], "text": odd_value(random)},
            {"type": random.choice(["turn_card", "return_pawn"]), "id": act["id"]},
            odd_value(random),
        ]
    )
    frame = json.dumps(message)
    match random.randrange(8):
        case 0:
            return frame[: random.randrange(len(frame))]
        case 1:
            return random.randbytes(random.randrange(200))
        case 2:
            return random.choice(["[", '{"a":']) * random.randrange(1, 1500)
        case _:
            return frame


def bad_body(random, fields, spoilt):
    """Arguments for httpx. The `spoilt` field always holds what no valid request could."""
    body = {name: odd_value(random) for name in fields if random.random() < 0.7}
    body[spoilt] = random.choice(["", "no such\0", "no such " * 50, [[]], {"a": 1}])
    match random.randrange(6):
        case 0:
            kind = random.choice(["application/json", "multipart/form-data; boundary=x", "a/b"])
            return {"content": random.randbytes(60), "headers": {"Content-Type": kind}}
        case 1:
            junk = random.choice([json.dumps(odd_value(random)), "[" * 50_000, '{"game": NaN}'])
            return {"content": junk, "headers": {"Content-Type": "application/json"}}
        case 2 | 3:
            return {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
        case _:
            return {"data": {name: encodable(value) for name, value in body.items()}}


def encodable(value):
    return str(value).encode(errors="replace").decode()
